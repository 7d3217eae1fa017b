import { attribute, boxOf, isVisible, queryRoots, read, renderedParentOf, rootsOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"
import { nativeModalIn } from "../../../schemas/scene/exposure.ts"
import { Scene } from "../../../schemas/scene/scene.ts"
import { semanticRoleOf } from "./role.ts"

/** How a document stands in the view. A frame inherits from its owner. */
export interface Placement {
  readonly isTop: boolean
  readonly isVisible: boolean
}

/** What the rules ask of one document. Each answer is worked out when first asked for, and once. */
export class Facts {
  readonly scope: PageScope
  readonly document: Document
  readonly isTop: boolean
  readonly scene: Scene
  readonly #placement: Placement
  readonly #modal: Element | undefined
  readonly #found = new Map<string, Array<Element>>()

  constructor(scope: PageScope, placement: Placement) {
    this.scope = scope
    this.document = scope.document
    this.isTop = placement.isTop
    this.scene = new Scene(scope, rootsOf(scope.document))
    this.#placement = placement
    this.#modal = nativeModalIn(scope, this.scene.roots)
  }

  /** The matches in the document and in each shadow root. */
  all<E extends Element = Element>(selector: string): ReadonlyArray<E> {
    const found = this.#found.get(selector) ?? queryRoots(this.scene.roots, selector)
    this.#found.set(selector, found)
    return found as Array<E>
  }

  /** The semantic role, which is "none" for a presentational element and "" where ARIA has none. */
  readonly roleOf = remembered((element: Element) => semanticRoleOf(this.scene.of(element)))

  /** The accessible name. Ask it of exposed elements only. */
  readonly nameOf = remembered((element: Element) => {
    const rendered = this.scene.of(element)
    // The name computation knows fewer roles, and asks the attribute.
    if (attribute(element, "role") !== null) rendered.attributes["role"] = this.roleOf(element) || undefined
    return rendered.computedName.replace(/\s+/g, " ")
  })

  readonly #isCutOff = remembered((element: Element): boolean => {
    if (this.scene.of(element).isHidden) return true
    if (element === this.#modal) return false
    const parent = renderedParentOf(element)
    return parent ? this.#isCutOff(parent) : this.#modal !== undefined
  })

  /** Assistive technology can get to it: it is rendered, and neither inert nor under `aria-hidden`. */
  readonly isExposed = remembered((element: Element): boolean => {
    if (this.#isCutOff(element) || this.scene.of(element).isInvisible) return false
    if (Element.prototype.checkVisibility.call(element)) return true
    const hasNoBox =
      ["area", "option", "optgroup"].includes(read(element, "localName")) ||
      this.scene.of(element).getPropertyValue("display") === "contents"
    const parent = renderedParentOf(element)
    return hasNoBox && parent !== undefined && this.isExposed(parent)
  })

  /** It, or an ancestor, is shrunk or clipped to nothing, as text for screen readers alone is. */
  readonly isClipped = remembered((element: Element): boolean => {
    const { position, overflow, clip, clipPath } = this.scope.window.getComputedStyle(element)
    if (/^inset\((50|100)%\)$/.test(clipPath)) return true
    if (position === "absolute" || position === "fixed") {
      const { width, height } = boxOf(element)
      if (/^rect\(([01]px,? ?){4}\)$/.test(clip) || (overflow !== "visible" && Math.min(width, height) <= 1))
        return true
    }
    const parent = renderedParentOf(element)
    return parent !== undefined && this.isClipped(parent)
  })

  /** Scrolling can bring the box into view. */
  isOnPage({ right, bottom }: DOMRect): boolean {
    const { scrollX, scrollY } = this.scope.window
    return bottom + scrollY > 0 && (right + scrollX > 0 || this.document.dir === "rtl")
  }

  /** It has a box that is painted, on the page. */
  readonly isVisible = remembered(
    (element: Element) =>
      this.#placement.isVisible && isVisible(element) && this.isOnPage(boxOf(element)) && !this.isClipped(element),
  )
}
