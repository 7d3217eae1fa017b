import { attribute, read, referencedBy } from "../../../schemas/dom.ts"
import type { Facts } from "./facts.ts"
import { flat } from "./words.ts"

export const LINK_ROLES = new Set(["link", "doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref"])

export interface Link {
  readonly element: Element
  /** Most often its name, in lower case. A page may have too many links to work out each real name. */
  readonly hint: string
}

function hintOf(element: Element): string {
  const labels = element.hasAttribute("aria-labelledby") ? referencedBy(element, "aria-labelledby") : []
  const text =
    flat(labels.map((label) => read(label, "textContent")).join(" ")) ||
    flat(attribute(element, "aria-label")) ||
    flat(element.textContent) ||
    flat(attribute(element.querySelector("[alt]") ?? element, "alt"))
  return text.toLowerCase()
}

const known = new WeakMap<Facts, ReadonlyArray<Link>>()

/** All that may be a link. `isLink` tells, at a cost. */
export function linksIn(facts: Facts): ReadonlyArray<Link> {
  const links =
    known.get(facts) ??
    facts.all(":any-link, [role~=link]:not(form)").map((element) => ({ element, hint: hintOf(element) }))
  known.set(facts, links)
  return links
}

export const isLink = (element: Element, facts: Facts): boolean =>
  facts.isExposed(element) && LINK_ROLES.has(facts.roleOf(element))

export function addressOf(link: Element): URL | undefined {
  const href = attribute(link, "href") ?? attribute(link, "xlink:href")
  return (href !== null && URL.parse(href, link.baseURI)) || undefined
}
