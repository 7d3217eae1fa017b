import { boxOf, ownTextOf, read, renderedChildrenOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { collapsed } from "../../../schemas/text.ts"

export interface Shown {
  readonly style: CSSStyleDeclaration
  /** The nearest ancestor that is shown. */
  readonly parent: Element | undefined
}

/** What a person can see or scroll to, in the order of the page. */
export type Sight = ReadonlyMap<Element, Shown>

export const floats = ({ position }: CSSStyleDeclaration): boolean => position === "absolute" || position === "fixed"

/** The ways to put a panel away without hiding it: folded flat, or pushed off the screen. */
function isStowed({ window }: PageScope, style: CSSStyleDeclaration, box: DOMRect): boolean {
  const isFlat = box.height <= 1 || box.width <= 1
  if (isFlat) return style.overflow !== "visible" && style.display !== "contents" && style.display !== "inline"
  if (!floats(style) && style.transform === "none") return false
  if (box.right + window.scrollX <= 0 || box.left >= window.innerWidth) return true
  return style.position === "fixed" && (box.bottom <= 0 || box.top >= window.innerHeight)
}

export function look(scope: PageScope): Sight {
  const sight = new Map<Element, Shown>()
  function visit(element: Element, parent: Element | undefined): void {
    const style = scope.window.getComputedStyle(element)
    if (style.display !== "contents" && !Element.prototype.checkVisibility.call(element)) return
    const box = boxOf(element)
    const isBody = element === scope.document.body
    if (!isBody && (style.opacity === "0" || isStowed(scope, style, box))) return
    const isShown = box.width > 0 && box.height > 0 && style.visibility === "visible"
    if (isShown) sight.set(element, { style, parent })
    if (read(element, "localName") === "svg") return
    for (const child of renderedChildrenOf(element)) visit(child, isShown ? element : parent)
  }
  if (scope.document.body) visit(scope.document.body, undefined)
  return sight
}

export function shownTextOf(element: Element): string {
  const own = (element as Partial<HTMLElement>).innerText
  return collapsed(typeof own === "string" ? own : ownTextOf(element))
}
