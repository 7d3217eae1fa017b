import { childNodesOf, isElement, shadowOf } from "../dom.ts"
import type { PageScope } from "../frame.ts"
import { generatedText } from "./generated.ts"
import { isSummary } from "./state.ts"

/** Their children are a fallback or a default, and they have no generated content. */
const REPLACED = new Set("audio br embed frame iframe img input meter progress textarea video".split(" "))

/** An element, or a run of text with its node if it has one. */
export type Content = Element | { readonly text: string; readonly node?: Node }

function hasBoxes({ document }: PageScope, element: Element): boolean {
  const range = document.createRange()
  range.selectNodeContents(element)
  return range.getClientRects().length > 0
}

function isFolded({ window }: PageScope, details: HTMLDetailsElement): boolean {
  return !details.open && window.getComputedStyle(details, "::details-content").contentVisibility !== "visible"
}

function nodesOf(scope: PageScope, element: Element, tag: string): Array<Node> {
  const assigned = tag === "slot" ? (element as Partial<HTMLSlotElement>).assignedNodes?.() : undefined
  if (assigned?.length) return assigned
  if ((tag === "object" || tag === "noscript") && !hasBoxes(scope, element)) return []
  const nodes = childNodesOf(shadowOf(element) ?? element)
  if (tag !== "details" || !isFolded(scope, element as HTMLDetailsElement)) return nodes
  return nodes.filter((node) => isElement(node) && isSummary(node))
}

/** Generated text joins the text beside it, as it does on the screen. */
function addGenerated(content: Array<Content>, before: string, after: string): void {
  const first = content[0]
  if (before && first && !("tagName" in first)) content[0] = { ...first, text: before + first.text }
  else if (before) content.unshift({ text: before })
  const last = content.at(-1)
  if (after && last && !("tagName" in last)) content[content.length - 1] = { ...last, text: last.text + after }
  else if (after) content.push({ text: after })
}

/** What is rendered inside an element, in order. */
export function contentOf(scope: PageScope, element: Element, tag: string): Array<Content> {
  if (REPLACED.has(tag)) return []
  const content: Array<Content> = []
  for (const node of nodesOf(scope, element, tag)) {
    if (node.nodeType === Node.TEXT_NODE) content.push({ text: (node as Text).data, node })
    else if (isElement(node)) content.push(node)
  }
  addGenerated(content, generatedText(scope, element, "::before"), generatedText(scope, element, "::after"))
  return content
}
