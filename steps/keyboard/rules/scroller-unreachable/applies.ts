import {
  ancestryOf,
  boxOf,
  isVisible,
  matches,
  ownTextOf,
  queryAll,
  read,
  renderedChildrenOf,
} from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { recording } from "../../page/recording.ts"
import { isBehindModal, isInert } from "../../page/scene.ts"
import { around, COMPOSITE, FRAME, idsIn, isShown } from "../../page/stops.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/0ssw9k/proposed/#applicability

export interface Scroller {
  readonly element: ElementRef
  /** In CSS pixels. */
  readonly distance: number
  /** It is a stop, or holds one. */
  readonly isReachable: boolean
  readonly isInert: boolean
}

function paints(scope: PageScope, element: Element): boolean {
  if (isVisible(element)) {
    const { backgroundColor, backgroundImage, borderWidth } = scope.window.getComputedStyle(element)
    const isDrawn = backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)" || borderWidth !== "0px"
    if (isDrawn || ownTextOf(element) || matches(element, `img, svg, canvas, video, input, ${FRAME}`)) return true
  }
  return renderedChildrenOf(element).some((child) => paints(scope, child))
}

/** Browsers differ on whether padding scrolls, so a distance within it does not count. */
function distanceOf({ window }: PageScope, element: Element): number {
  const style = window.getComputedStyle(element)
  const along = (overflow: string, distance: number, ...paddings: Array<string>): number =>
    /auto|scroll/.test(overflow) && distance > Math.max(1, ...paddings.map(parseFloat)) ? distance : 0
  return Math.max(
    along(
      style.overflowX,
      read(element, "scrollWidth") - read(element, "clientWidth"),
      style.paddingLeft,
      style.paddingRight,
    ),
    along(
      style.overflowY,
      read(element, "scrollHeight") - read(element, "clientHeight"),
      style.paddingTop,
      style.paddingBottom,
    ),
  )
}

export function scrollers(scope: PageScope): Array<Scroller> {
  const { scene } = recording(scope)
  // Arrow keys scroll these, from a control that keeps focus.
  const steered = queryAll(scope.document, "[role=combobox], [aria-activedescendant]").flatMap((control) => [
    ...idsIn(control, "aria-controls"),
    ...idsIn(control, "aria-owns"),
  ])
  const isSteered = (element: Element): boolean =>
    around(element, COMPOSITE) !== undefined ||
    steered.some((list) => ancestryOf(element).includes(list) || ancestryOf(list).includes(element))
  return [...scene.scrolled.keys()].flatMap((element) => {
    const distance = matches(element, "html, body, select, textarea, input") ? 0 : distanceOf(scope, element)
    if (distance === 0 || !isShown(scope, element) || boxOf(element).right + scope.window.scrollX <= 0) return []
    if (!ownTextOf(element) && !renderedChildrenOf(element).some((child) => paints(scope, child))) return []
    const inert = isInert(scene, element)
    if (!inert && (isSteered(element) || isBehindModal(scene, element))) return []
    return { element: scope.ref(element), distance, isReachable: scene.reachable.has(element), isInert: inert }
  })
}
