import type { Facts } from "./facts.ts"

export const FIELD_ROLES = new Set(
  "checkbox combobox listbox menuitemcheckbox menuitemradio radio searchbox slider spinbutton switch textbox".split(
    " ",
  ),
)

/** The form fields that assistive technology can get to. */
export const fieldsIn = (facts: Facts): Array<Element> =>
  facts
    .all(`input:not([type=hidden i]), select, textarea, ${[...FIELD_ROLES].map((role) => `[role~=${role}]`).join()}`)
    .filter((element) => facts.isExposed(element) && FIELD_ROLES.has(facts.roleOf(element)))
