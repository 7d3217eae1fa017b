import { attribute, matches } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { FIELD_ROLES } from "../../page/fields.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

const FIXED_VALUE = new Set("button checkbox file hidden image radio reset submit".split(" "))

/** These are meant to turn autofill off or on, or describe a field that is not about the user. */
const NO_PURPOSE = /^(none|false|true|disabled|enabled|undefined|null|xoff|xon|text|message|content)$/i

const takesNoInput = (field: HTMLInputElement): boolean =>
  FIXED_VALUE.has(field.type) || matches(field, ":disabled, [aria-disabled=true i], [aria-disabled=true i] *")

const isStatic = (field: HTMLInputElement, facts: Facts): boolean =>
  field.tabIndex < 0 && !FIELD_ROLES.has(facts.roleOf(field))

export default {
  appliesTo: (facts) =>
    facts
      .all<HTMLInputElement>(":is(input, select, textarea)[autocomplete]")
      .filter((field) => !/^(on|off|)$/i.test(flat(attribute(field, "autocomplete"))) && !takesNoInput(field))
      .filter((field) => (facts.isExposed(field) || facts.isVisible(field)) && !isStatic(field, facts)),
  expects(field) {
    // The browser has parsed the tokens, and gives nothing for a list that HTML does not allow.
    if (field.autocomplete !== "") return undefined
    const value = flat(attribute(field, "autocomplete"))
    const message = `${quoted(value)} is no autofill purpose.`
    return NO_PURPOSE.test(value)
      ? { kind: "review", message: `${message} Check whether the field asks about the user.` }
      : { kind: "violation", message }
  },
  acquits: (field) =>
    takesNoInput(field as HTMLInputElement)
      ? "The field is disabled or has a fixed value, so it is never filled in."
      : undefined,
} satisfies PageRule<HTMLInputElement>
