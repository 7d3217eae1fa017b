import { childNodesOf, read, shadowOf } from "../../../schemas/dom.ts"
import type { Facts } from "../page/facts.ts"

// The text nodes of a page. Styles cost the most, so nothing here reads one until it is asked about a node.

/** What stands in these is not shown as text. */
const NO_TEXT = new Set("head script style noscript template iframe audio video object title desc".split(" "))

/** The children as they are rendered: those of a shadow root, or what a slot is filled with. */
export function nodesIn(element: Element): Array<Node> {
  const tag = read(element, "localName")
  if (NO_TEXT.has(tag)) return []
  const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes() : []
  return assigned.length > 0 ? assigned : childNodesOf(shadowOf(element) ?? element)
}

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE

export const isPerceived = (element: Element, facts: Facts): boolean =>
  facts.isExposed(element) || facts.isVisible(element)

/** `text-indent` can move text off the page and leave its element's box where it was. */
export function isOnPage(node: Text, { document, scope }: Facts): boolean {
  const range = document.createRange()
  range.selectNodeContents(node)
  return document.dir === "rtl" || range.getBoundingClientRect().right + scope.window.scrollX > 0
}
