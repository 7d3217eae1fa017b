import { queryRoots, referencedBy, renderedChildrenOf, renderedParentOf, type Root } from "../dom.ts"
import type { PageScope } from "../frame.ts"
import { isRendered } from "./exposure.ts"
import { RenderedElement } from "./rendered.ts"

function addTo<Key, Value>(groups: Map<Key, Array<Value>>, key: Key, value: Value): void {
  const group = groups.get(key) ?? []
  group.push(value)
  groups.set(key, group)
}

/** One document at one moment. It keeps what it has read, so it is of no use once the page has changed. */
export class Scene {
  readonly scope: PageScope
  readonly roots: ReadonlyArray<Root>
  /** The element that has taken another as its child, by `aria-owns`. */
  readonly owners = new Map<Element, Element>()
  readonly owned = new Map<Element, Array<Element>>()
  /** The elements whose `aria-flowto` leads to each. */
  readonly flows = new Map<Element, Array<Element>>()
  readonly #elements = new Map<Element, RenderedElement>()
  /** An element's own `labels` searches the whole document each time. */
  readonly #labels = new Map<Element, Array<Element>>()
  #clickable: ReadonlySet<Element> | undefined

  constructor(scope: PageScope, roots: ReadonlyArray<Root>) {
    this.scope = scope
    this.roots = roots
    for (const element of queryRoots(roots, "label, [aria-owns], [aria-flowto]")) {
      const { control } = element as Partial<HTMLLabelElement>
      if (control && element.localName === "label") addTo(this.#labels, control, element)
      for (const target of referencedBy(element, "aria-flowto")) addTo(this.flows, target, element)
      for (const child of referencedBy(element, "aria-owns")) this.#adopt(element, child)
    }
  }

  /** A hidden owner or a circle would take the child out of the page: https://w3c.github.io/aria/#aria-owns */
  #adopt(owner: Element, child: Element): void {
    if (this.owners.has(child) || !isRendered(this.scope, owner) || !isRendered(this.scope, child)) return
    for (let each: Element | undefined = owner; each; each = this.parentOf(each)) if (each === child) return
    this.owners.set(child, owner)
    addTo(this.owned, owner, child)
  }

  /** The parent in the order of reading. */
  parentOf(element: Element): Element | undefined {
    return this.owners.get(element) ?? renderedParentOf(element)
  }

  /** The children in the order of reading: its own, but for those that another has taken, and then those that it owns. */
  childrenOf(element: Element): Array<Element> {
    const own = renderedChildrenOf(element).filter((child) => !this.owners.has(child))
    return [...own, ...(this.owned.get(element) ?? [])]
  }

  of(element: Element): RenderedElement {
    const known = this.#elements.get(element)
    if (known) return known
    const rendered = new RenderedElement(this, element)
    this.#elements.set(element, rendered)
    return rendered
  }

  orNull(element: Element | null): RenderedElement | null {
    return element && this.of(element)
  }

  isClickable(element: Element): boolean {
    return (this.#clickable ??= this.scope.handlers().click).has(element)
  }

  labelsOf(element: Element): Array<RenderedElement> | null {
    return this.#labels.get(element)?.map((label) => this.of(label)) ?? null
  }
}
