import { attribute, rootOf } from "../dom.ts"

// The DOM as it is rendered: https://drafts.csswg.org/css-scoping/#flat-tree
// A form's fields shadow its properties by name, so what may be a form is read through the prototypes.

export { renderedParentOf as parentOf } from "../dom.ts"

export type Root = Document | ShadowRoot

export const isElement = (node: Node): node is Element => node.nodeType !== Node.TEXT_NODE && "tagName" in node

export const shadowOf = ({ shadowRoot }: Element): ShadowRoot | undefined =>
  shadowRoot?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? shadowRoot : undefined

export function childrenOf(parent: Node): Array<Node> {
  const children: Array<Node> = []
  let child = Reflect.get(Node.prototype, "firstChild", parent)
  for (; child; child = Reflect.get(Node.prototype, "nextSibling", child)) children.push(child)
  return children
}

export const queryAll = (roots: ReadonlyArray<Root>, selector: string): Array<Element> =>
  roots.flatMap((root) => [...root.querySelectorAll(selector)])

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
