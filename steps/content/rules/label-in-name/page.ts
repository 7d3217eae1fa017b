import { read } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { LINK_ROLES } from "../../page/links.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"
import { match } from "./match.ts"
import { visibleTextOf } from "./visible-text.ts"

// axe reports a label that is missing from the name. This takes back what it reports beyond the definition.

const NAMED_BY_CONTENT = new Set([
  ...LINK_ROLES,
  ..."button checkbox gridcell menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem".split(" "),
])

const labelOf = (element: Element, facts: Facts): string => flat(visibleTextOf(facts.scene.of(element), facts))

const REASONS = {
  contained: "The name holds the words that are seen. Icons, symbols and hidden text are no part of a label.",
  variant: "The label and the name differ only by an abbreviation, a hyphen or a spelling, which a person must judge.",
  missing: undefined,
}

export default {
  appliesTo: (facts) =>
    facts
      .all(":is([aria-label], [aria-labelledby]):is(a, button, summary, td, option, [role])")
      .filter((element) => flat(read(element, "textContent")) !== "")
      .filter((element) => facts.isExposed(element) && NAMED_BY_CONTENT.has(facts.roleOf(element))),
  expects(element, facts) {
    const [label, name] = [labelOf(element, facts), facts.nameOf(element)]
    if (match(label, name) !== "variant") return undefined
    const message = `It shows ${quoted(label)} and is named ${quoted(name)}. Check that both are spoken alike.`
    return { kind: "review", message }
  },
  acquits(element, facts) {
    if (!facts.isExposed(element) || !facts.isVisible(element)) return undefined
    return REASONS[match(labelOf(element, facts), facts.nameOf(element))]
  },
} satisfies PageRule
