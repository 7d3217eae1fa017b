import { ancestryOf, attribute, matches } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { hoverPanels } from "../../../../schemas/hover-rules.ts"
import { recording } from "../../page/recording.ts"
import { isBehindModal, isHandled, isInert } from "../../page/scene.ts"
import { around, isInOrder, isShown } from "../../page/stops.ts"

// What a stylesheet opens under the pointer, with controls that Tab never came to.

export interface HoverMenu {
  readonly element: ElementRef
  /** It holds a link, which may lead to a page that offers the same, or a script may open it by a key. */
  readonly mayHaveTwin: boolean
}

/** A heading's link to itself is left out: the address bar does the same. */
const CONTROL = "a[href]:not([href^='#']), button"
const OPENER = "button, summary, input, [role=button], [role^=menuitem], [aria-expanded], [aria-haspopup]"

export function hoverMenus(scope: PageScope, stops: ReadonlyArray<ElementRef>): Array<HoverMenu> {
  const { scene } = recording(scope)
  if (![...scene.hidden].some((each) => each.querySelector(CONTROL))) return []
  const walked = new Set(stops.map(scope.element))
  const addresses = new Set(Array.from(walked, (stop) => attribute(stop, "href")))
  const isMissed = (control: Element): boolean =>
    !walked.has(control) && !isInOrder(control) && !(matches(control, "a") && addresses.has(attribute(control, "href")))
  const opensByKey = (trigger: Element): boolean =>
    around(trigger, OPENER) !== undefined || [...trigger.querySelectorAll(OPENER)].some((each) => isInOrder(each))

  return [...hoverPanels(scope)].flatMap(([trigger, panels]) => {
    const controls = panels
      .filter((each) => scene.hidden.has(each))
      .flatMap((each) => [...each.querySelectorAll(CONTROL)])
    if (!controls.some(isMissed) || controls.some((each) => walked.has(each))) return []
    if (!isShown(scope, trigger) || isInert(scene, trigger) || isBehindModal(scene, trigger)) return []
    if (opensByKey(trigger) || scene.handlers.click.has(trigger)) return []
    const isInStop = ancestryOf(trigger).some((outer) => walked.has(outer))
    const mayHaveTwin = scene.reachable.has(trigger) || isInStop || isHandled(scene.handlers.key, trigger)
    return { element: scope.ref(trigger), mayHaveTwin }
  })
}
