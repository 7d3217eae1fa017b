import {
  ancestryOf,
  attribute,
  matches,
  parentOf,
  queryAll,
  read,
  renderedChildrenOf,
  renderedParentOf,
} from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { candidatesIn, DIALOG, holds, isShown } from "./stops.ts"

/** A document as it was before any key was pressed. */
export interface Scene {
  readonly handlers: ReturnType<PageScope["handlers"]>
  readonly candidates: ReadonlyArray<Element>
  /** The candidates, and all that holds one. */
  readonly reachable: ReadonlySet<Element>
  /** What lies over the flow of the page. */
  readonly floating: ReadonlySet<Element>
  /** The outermost of the elements over which the pointer is a hand. */
  readonly pointing: ReadonlyArray<Element>
  /** Each box that can be scrolled, by a person or by focus, and how far it was. */
  readonly scrolled: ReadonlyMap<Element, ScrollToOptions>
  /** The outermost of the elements that were not shown. */
  readonly hidden: ReadonlySet<Element>
  /** The same, by their parents and grandparents. */
  readonly hiddenNear: ReadonlyMap<Element, ReadonlyArray<Element>>
  /** A dialog that keeps the rest of the page from being used. */
  readonly modal: Element | undefined
}

const MOST_NEAR = 6
const NEVER_SHOWN = "script, style, template, link, meta, noscript, input[type=hidden], option, datalist, source"

export const isFixed = ({ window }: PageScope, element: Element): boolean =>
  ancestryOf(element).some((outer) => window.getComputedStyle(outer).position === "fixed")

export const isModal = (dialog: Element): boolean =>
  matches(dialog, ":modal") || attribute(dialog, "aria-modal") === "true"

export const dialogsIn = (scope: PageScope): Array<Element> =>
  queryAll(scope.document, DIALOG).filter((dialog) => isShown(scope, dialog))

export function survey(scope: PageScope): Scene {
  const { window, document } = scope
  const floating = new Set<Element>()
  const pointing: Array<Element> = []
  const hidden = new Set<Element>()
  const hiddenNear = new Map<Element, Array<Element>>()
  const scrolled = new Map<Element, ScrollToOptions>()

  function hide(element: Element): void {
    if (matches(element, NEVER_SHOWN)) return
    hidden.add(element)
    const parent = parentOf(element)
    for (const outer of [parent, parent && parentOf(parent)].filter((each) => each !== undefined)) {
      const near = hiddenNear.get(outer) ?? []
      if (near.length < MOST_NEAR) hiddenNear.set(outer, [...near, element])
    }
  }

  const top = { element: document.documentElement as Element, isInHidden: false, isInPointing: false }
  const queue = top.element ? [top] : []
  for (const { element, isInHidden, isInPointing } of queue) {
    const { display, position, overflow, visibility, opacity, cursor } = window.getComputedStyle(element)
    const floats = position !== "static" && position !== "relative"
    const isHidden =
      display === "none" || visibility !== "visible" || opacity === "0" || (floats && !isShown(scope, element))
    if (isHidden && !isInHidden) hide(element)
    if (display === "none") continue
    if (floats && !isHidden) floating.add(element)
    if (cursor === "pointer" && !isInPointing) pointing.push(element)
    if (overflow !== "visible" || element === document.scrollingElement)
      scrolled.set(element, { top: read(element, "scrollTop"), left: read(element, "scrollLeft") })
    for (const child of renderedChildrenOf(element))
      queue.push({ element: child, isInHidden: isInHidden || isHidden, isInPointing: cursor === "pointer" })
  }

  const candidates = candidatesIn(document)
  const reachable = new Set<Element>()
  for (const candidate of candidates) {
    for (let at: Element | undefined = candidate; at && !reachable.has(at); at = renderedParentOf(at)) reachable.add(at)
  }
  const modal = dialogsIn(scope).findLast(
    (dialog) => isModal(dialog) && (matches(dialog, ":modal") || isFixed(scope, dialog)),
  )
  return { handlers: scope.handlers(), candidates, reachable, floating, pointing, scrolled, hidden, hiddenNear, modal }
}

export const isBehindModal = ({ modal }: Scene, element: Element): boolean =>
  modal !== undefined && !holds(modal, element)

/** https://html.spec.whatwg.org/#inert */
export const isInert = (scene: Scene, element: Element): boolean =>
  ancestryOf(element).some((outer) => attribute(outer, "inert") !== null) ||
  (isBehindModal(scene, element) && matches(scene.modal as Element, ":modal"))

/** Whether the element, or one around it, has a handler. */
export const isHandled = (handled: ReadonlySet<Element>, element: Element): boolean =>
  handled.size > 0 && ancestryOf(element).some((outer) => handled.has(outer))
