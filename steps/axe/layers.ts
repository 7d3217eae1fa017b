import { ancestryOf, boxOf, matches, ownTextOf, queryAll, read, renderedChildrenOf } from "../../schemas/dom.ts"
import type { PageScope } from "../../schemas/frame.ts"

// Runs in the page. What floats over a page: menus, dialogs and their backdrops, with ARIA or without.

export const TOP_LAYER = ":modal, :popover-open"
const POPUP = `${TOP_LAYER}, dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [role=menu], [role=listbox], [role=tooltip]`
/** In CSS pixels. What is smaller is a badge or a button that has been placed, and a part of the page. */
const SMALLEST = { width: 40, height: 16 }
const CONTROL = "button, input, select, textarea, img, a[href]"

export class Layers {
  readonly #scope: PageScope
  readonly #overlays: ReadonlySet<Element>
  /** Every element of the document. */
  readonly elements: ReadonlyArray<Element>

  constructor(scope: PageScope) {
    this.#scope = scope
    this.elements = queryAll(scope.document, "*")
    this.#overlays = new Set(this.elements.filter((element) => this.#isOverlay(element)))
  }

  #styleOf(element: Element): CSSStyleDeclaration {
    return this.#scope.window.getComputedStyle(element)
  }

  #isOverlay(element: Element): boolean {
    if (!Element.prototype.checkVisibility.call(element, { visibilityProperty: true })) return false
    const { position } = this.#styleOf(element)
    if (position === "static" || position === "relative" || matches(element, `html, body, main, ${CONTROL}`))
      return false
    if (this.#isPopup(element)) return true
    const { width, height } = boxOf(element)
    if (width < SMALLEST.width || height < SMALLEST.height) return false
    return (
      [element, ...renderedChildrenOf(element)].some((each) => this.#alphaOf(each) > 0) || this.#isBackdrop(element)
    )
  }

  #isPopup(element: Element): boolean {
    if (matches(element, POPUP)) return true
    const inner = [...Element.prototype.querySelectorAll.call(element, POPUP)]
    return inner.some((each) => each.checkVisibility()) && !matches(element, ":has(main)")
  }

  #isBackdrop(element: Element): boolean {
    const { width, height } = boxOf(element)
    const { innerWidth, innerHeight } = this.#scope.window
    return this.#styleOf(element).position === "fixed" && width * height >= innerWidth * innerHeight * 0.9
  }

  #alphaOf(element: Element): number {
    const [, alpha = "1"] = /(?:^rgba.*,|\/) *([\d.]+)\)$/.exec(this.#styleOf(element).backgroundColor) ?? []
    return Number(alpha)
  }

  get all(): Array<Element> {
    return [...this.#overlays]
  }

  /** The overlays that may have put the page out of use, as a sticky header does not. */
  get popups(): Array<Element> {
    return this.all.filter((overlay) => this.#isPopup(overlay) || this.#isBackdrop(overlay))
  }

  /** The innermost overlay that holds the element. Undefined for the page itself. */
  of(element: Element): Element | undefined {
    return ancestryOf(element).find((each) => this.#overlays.has(each))
  }

  /** The box that holds an element's text, and the text around it to which a link is compared. */
  blockOf(element: Element): Element {
    return ancestryOf(element).find((each) => !/^(inline|contents)/.test(this.#styleOf(each).display)) ?? element
  }

  /** Whether nothing shows through from beneath the element's overlay. */
  isOpaqueBehind(element: Element): boolean {
    const ancestry = ancestryOf(element)
    const within = ancestry.slice(0, ancestry.findIndex((each) => this.#overlays.has(each)) + 1)
    return within.some((each) => this.#alphaOf(each) === 1)
  }

  /** Whether all that the element shows is in overlays, as with the wrapper that a framework renders a menu into. */
  isPortal(element: Element): boolean {
    const layer = this.of(element)
    if (layer) return this.#styleOf(layer).position !== "sticky"
    if (!Element.prototype.checkVisibility.call(element)) return true
    return (
      ownTextOf(element) === "" &&
      !matches(element, CONTROL) &&
      renderedChildrenOf(element).every((each) => this.isPortal(each))
    )
  }

  /** Whether the element's box matters to those within it: it clips them, or is the page's canvas. */
  frames(element: Element): boolean {
    return /^(html|body)$/.test(read(element, "localName")) || this.#styleOf(element).overflow !== "visible"
  }
}
