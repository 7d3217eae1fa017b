import { matches } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

const FIELD = "input:not([type=hidden i], [type=radio i], [type=checkbox i]), select, textarea"
const DIVIDER = "h1, h2, h3, h4, h5, h6, [role~=heading], legend, summary, form, tr, li"

/** The fields whose visible label an earlier one has, with no heading, legend or row in between. */
function* repeatsIn(facts: Facts): Generator<Element> {
  if (facts.all("label").length < 2) return
  const names = new Set<string>()
  for (const element of facts.all(`${FIELD}, ${DIVIDER}`)) {
    if (matches(element, DIVIDER)) {
      if (names.size > 0 && facts.isVisible(element)) names.clear()
      continue
    }
    const hasLabel = facts.scene.labelsOf(element)?.some(({ source }) => facts.isVisible(source))
    if (!hasLabel || !facts.isVisible(element) || !facts.isExposed(element)) continue
    if (names.has(facts.nameOf(element))) yield element
    names.add(facts.nameOf(element))
  }
}

export default {
  appliesTo: repeatsIn,
  expects: (field, facts) => ({
    kind: "review",
    message: `An earlier field is labelled ${quoted(facts.nameOf(field))} too, and no visible heading parts them.`,
  }),
} satisfies PageRule
