import { attribute } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { addressOf, isLink, linksIn } from "../../page/links.ts"
import { quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

const BLOCK = "p, li, td, th, dd, dt, div, h1, h2, h3, h4, h5, h6, pre, blockquote, section, article, nav, body"

/** Where a link leads, as far as the markup tells. */
function targetOf(link: Element): string | undefined {
  const url = addressOf(link)
  if (!url) return attribute(link, "onclick") ?? undefined
  return url.host + url.pathname.replace(/\/(index\.\w+)?$/, "") + url.search + url.hash
}

const targetsOf = (links: ReadonlyArray<Element>): Set<string | undefined> => new Set(links.map(targetOf))

function groupsOf<Key>(links: ReadonlyArray<Element>, keyOf: (link: Element) => Key): Array<Array<Element>> {
  return [...Map.groupBy(links, keyOf).values()].filter((group) => group.length > 1)
}

const known = new WeakMap<Facts, Map<Element, Array<Element>>>()

/** For each link that shares its hint, all that have it. */
function namesakesIn(facts: Facts): Map<Element, Array<Element>> {
  const namesakes = known.get(facts) ?? new Map<Element, Array<Element>>()
  if (known.has(facts)) return namesakes
  for (const [hint, links] of Map.groupBy(linksIn(facts), (link) => link.hint)) {
    const elements = links.map(({ element }) => element)
    if (hint && links.length > 1) for (const element of elements) namesakes.set(element, elements)
  }
  known.set(facts, namesakes)
  return namesakes
}

export default {
  appliesTo: (facts) =>
    [...new Set(namesakesIn(facts).values())].flatMap((links) => groupsOf(links, (link) => link.closest(BLOCK))),
  expects(candidates, facts) {
    if (targetsOf(candidates).size === 1) return undefined
    const links = candidates.filter((link) => isLink(link, facts) && facts.nameOf(link) !== "")
    const keyOf = (link: Element): string =>
      `${facts.nameOf(link).toLowerCase()}\n${attribute(link, "aria-describedby")}`
    const group = groupsOf(links, keyOf).find((each) => targetsOf(each).size > 1)
    if (!group?.[0]) return undefined
    return {
      kind: "review",
      element: group[0],
      message: `${group.length} links here are named ${quoted(facts.nameOf(group[0]))}, and lead to different addresses.`,
      // Whether the targets are equivalent is one question for a site, not one for each place.
      cause: "different addresses",
      groupBy: "cause",
    }
  },
  acquits(link, facts) {
    const namesakes = namesakesIn(facts).get(link)
    // axe compares the links of all frames.
    if (!namesakes || !facts.isTop || facts.all("iframe, frame").length > 0) return undefined
    const targets = targetsOf(namesakes)
    return targets.size === 1 && !targets.has(undefined) ? "All links of this name have one target." : undefined
  },
} satisfies PageRule<Array<Element>>
