import { ancestryOf, attribute, matches, read } from "../../../../schemas/dom.ts"
import type { RenderedElement } from "../../../../schemas/scene/rendered.ts"
import type { Facts } from "../../page/facts.ts"
import { vagueLinksIn } from "../../page/vague-link.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

// https://www.w3.org/TR/WCAG22/#dfn-programmatically-determined-link-context

const HEADING = "h1, h2, h3, h4, h5, h6, [role~=heading], dt, legend, caption, figcaption"
/** How many ancestors and siblings away a heading still seems to belong to the link. */
const REACH = 4
const SIBLINGS = 50

const isInline = (element: RenderedElement): boolean => /^(inline|contents)/.test(element.getPropertyValue("display"))

/** Whether it holds words other than those of vague links. */
function hasWords(parent: RenderedElement, entersBlocks: boolean, vague: ReadonlySet<Element>): boolean {
  return parent.content.some((child) => {
    if (child.nodeType === 3) return /[\p{L}\p{N}]/u.test(child.textContent)
    if (child.isHidden || vague.has(child.source) || (!entersBlocks && !isInline(child))) return false
    return (
      Boolean(flat(child.attributes["alt"] ?? child.attributes["aria-label"])) || hasWords(child, entersBlocks, vague)
    )
  })
}

function hasContext(link: Element, facts: Facts): boolean {
  if (["aria-describedby", "aria-description", "title"].some((name) => flat(attribute(link, name)))) return true
  const vague = vagueLinksIn(facts)
  const ancestors = ancestryOf(link)
    .slice(1)
    .map((each) => facts.scene.of(each))
  // A cell has its headers, which a person must read.
  if (ancestors.some(({ source }) => matches(source, "td, th, [role$=cell]"))) return true
  const items = ancestors.filter(({ source }) => matches(source, "li, [role~=listitem]"))
  if (items.some((item) => hasWords(item, true, vague))) return true
  const block = ancestors.find((each) => !isInline(each))
  // The items of a flex or grid container are blocks, though they may stand in one line.
  return block !== undefined && hasWords(block, /flex|grid/.test(block.getPropertyValue("display")), vague)
}

function isHeaded(element: Element, siblings = SIBLINGS): boolean {
  const previous = read(element, "previousElementSibling")
  if (!previous || siblings === 0) return false
  return matches(previous, `${HEADING}, :has(${HEADING})`) || isHeaded(previous, siblings - 1)
}

/** WCAG takes neither a heading nor a landmark's name for context, but many a reader gets by with them. */
function hasClue(link: Element): boolean {
  const near = ancestryOf(link).slice(0, REACH)
  return (
    matches(link, ":is(nav, [role=navigation], [aria-label], [aria-labelledby]) *") ||
    near.some((each) => isHeaded(each))
  )
}

export default {
  appliesTo: vagueLinksIn,
  expects(link, facts) {
    if (hasContext(link, facts)) return undefined
    const message = `${quoted(facts.nameOf(link))} does not tell where it leads, nor does its sentence, list item or cell.`
    return hasClue(link)
      ? { kind: "review", message: `${message} Check that the heading or landmark around it does.` }
      : { kind: "violation", message }
  },
} satisfies PageRule
