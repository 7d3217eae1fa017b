// A form's fields shadow its properties by name: `<input name="id">` makes `form.id` an element, and so on for
// `children` or `getAttribute`. Code that meets arbitrary elements reads them through these.

export type Root = Document | ShadowRoot

export function read<Name extends keyof Element>(element: Element, property: Name): Element[Name] {
  return Reflect.get(Element.prototype, property, element)
}

export const attribute = (element: Element, name: string): string | null =>
  Element.prototype.getAttribute.call(element, name)

export const isElement = (node: Node): node is Element => node.nodeType !== Node.TEXT_NODE && "tagName" in node

export const rootOf = (node: Node): Root => Node.prototype.getRootNode.call(node) as Root

export const hostOf = (root: Node): Element | undefined =>
  root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (root as ShadowRoot).host : undefined

export const shadowOf = ({ shadowRoot }: Element): ShadowRoot | undefined =>
  shadowRoot?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? shadowRoot : undefined

export function childNodesOf(parent: Node): Array<Node> {
  const children: Array<Node> = []
  let child = Reflect.get(Node.prototype, "firstChild", parent)
  for (; child; child = Reflect.get(Node.prototype, "nextSibling", child)) children.push(child)
  return children
}

/** The parent, or the host at the top of a shadow tree. */
export const parentOf = (element: Element): Element | undefined =>
  read(element, "parentElement") ?? hostOf(rootOf(element))

/** The document and each shadow root within it. */
export function rootsOf(document: Document): Array<Root> {
  const roots: Array<Root> = [document]
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = shadowOf(element)
      if (shadow) roots.push(shadow)
    }
  }
  return roots
}

export const queryRoots = <E extends Element = Element>(roots: ReadonlyArray<Root>, selector: string): Array<E> =>
  roots.flatMap((root) => [...root.querySelectorAll<E>(selector)])

/** It walks the page to find the roots. For many queries, keep those and use `queryRoots`. */
export const queryAll = <E extends Element = Element>(document: Document, selector: string): Array<E> =>
  queryRoots<E>(rootsOf(document), selector)

/** The elements that an attribute such as `aria-owns` names. */
export function referencedBy(element: Element, name: string): Array<Element> {
  const ids = attribute(element, name)?.trim().split(/\s+/) ?? []
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? [])
}

export function focusedIn(root: Root): Element | undefined {
  const focused = root.activeElement ?? undefined
  const shadow = focused && shadowOf(focused)
  return (shadow && focusedIn(shadow)) ?? focused
}

export function isVisible(element: Element): boolean {
  const { width, height } = boxOf(element)
  const options = { opacityProperty: true, visibilityProperty: true }
  return width > 0 && height > 0 && Element.prototype.checkVisibility.call(element, options)
}

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector)

export const boxOf = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element)

// The DOM as it is rendered: https://drafts.csswg.org/css-scoping/#flat-tree

/** The parent as it is rendered: the slot that shows the element, if there is one. */
export function renderedParentOf(element: Element): Element | undefined {
  // The engine sets the slots of a closed root on the elements themselves, where the prototype's getter sees none.
  const { assignedSlot } = element
  const slot = !assignedSlot || assignedSlot.localName === "slot" ? assignedSlot : read(element, "assignedSlot")
  return slot ?? parentOf(element)
}

/** The element and then its ancestors as they are rendered: through slots, and out of shadow roots. */
export function ancestryOf(element: Element): Array<Element> {
  const ancestry = []
  for (let at: Element | undefined = element; at; at = renderedParentOf(at)) ancestry.push(at)
  return ancestry
}

/** The children as they are rendered: those of a shadow root, or what a slot is filled with. */
export function renderedChildrenOf(element: Element): Array<Element> {
  const assigned = read(element, "localName") === "slot" ? (element as HTMLSlotElement).assignedElements() : []
  if (assigned.length > 0) return assigned
  return [...(shadowOf(element)?.children ?? read(element, "children"))]
}

/** The text that stands directly in an element. */
export function ownTextOf(element: Element): string {
  const texts = [...read(element, "childNodes")].filter(({ nodeType }) => nodeType === Node.TEXT_NODE)
  return texts
    .map(({ nodeValue }) => nodeValue)
    .join(" ")
    .trim()
}
