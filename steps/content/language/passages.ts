import { attribute, isElement, matches, read, referencedBy } from "../../../schemas/dom.ts"
import { remembered } from "../../../schemas/remembered.ts"
import { collapsed } from "../../../schemas/text.ts"
import type { Facts } from "../page/facts.ts"
import { isPerceived, isText, nodesIn } from "../text/nodes.ts"
import type { Stated } from "./mismatch.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/ucwvc8/proposed/#text-inheriting-language

/** A longer page is sampled at even steps. */
const MOST_PASSAGES = 120
const MOST_CHARACTERS = 600

const INLINE = new Set("a abbr b bdi cite dfn em font i mark q s slot small span strong sub sup time u".split(" "))
const NO_LANGUAGE = "pre, code, kbd, samp, var, tt, math, textarea, [translate=no i], .notranslate"
const LABELLED = "[alt], [title], [aria-label], [aria-labelledby], [aria-describedby], [placeholder], input[value]"

export const tagOf = (element: Element): string => attribute(element, "lang")?.trim() ?? ""

/** The text nodes of a block, each with its parent, or else an element that has a name or a description. */
type Source = Array<readonly [Text, Element]> | Element

function sourcesIn(root: Element): Array<Source> {
  const sources: Array<Source> = []
  function visit(element: Element, outer: Array<readonly [Text, Element]> | undefined): void {
    if (matches(element, NO_LANGUAGE)) return
    if (matches(element, LABELLED)) sources.push(element)
    const block = outer && INLINE.has(read(element, "localName")) ? outer : []
    for (const node of nodesIn(element)) {
      if (isElement(node) && tagOf(node) === "") visit(node, block)
      if (!isText(node) || node.data.trim() === "") continue
      if (block.length === 0) sources.push(block)
      block.push([node, element])
    }
  }
  visit(root, undefined)
  return sources
}

/** A name that comes from the element's content is counted with that content. */
function labelsOf(element: Element, facts: Facts): Array<string> {
  if (!facts.isExposed(element)) return []
  const isNamed = matches(element, "[alt], [aria-label], [aria-labelledby], [placeholder], input[value]")
  const descriptions = referencedBy(element, "aria-describedby").map((each) => read(each, "textContent"))
  return [isNamed ? facts.nameOf(element) : "", descriptions.join(" ") || (attribute(element, "title") ?? "")]
}

function textsOf(source: Source, facts: Facts): Array<string> {
  if (!Array.isArray(source)) return labelsOf(source, facts)
  const perceived = source.slice(0, MOST_PASSAGES).filter(([, parent]) => isPerceived(parent, facts))
  return [perceived.map(([{ data }]) => data).join(" ")]
}

const tagsOn = remembered((facts: Facts) => [...new Set(facts.all("[lang]").map(tagOf))])

export function statedBy(element: Element, facts: Facts): Stated {
  const sources = sourcesIn(element)
  const step = Math.ceil(sources.length / MOST_PASSAGES)
  const passages = sources
    .filter((_, index) => index % step === 0)
    .flatMap((source) => textsOf(source, facts))
    .map((text) => collapsed(text).slice(0, MOST_CHARACTERS))
    .filter((text) => text !== "")
  return { tag: tagOf(element), passages, tagsOnPage: tagsOn(facts) }
}
