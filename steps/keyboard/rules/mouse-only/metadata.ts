import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const mouseOnly: RuleMetadata = {
  rule: "mouse-only",
  title: "A control can be worked with the keyboard",
  impact: "serious",
  wcag: ["2.1.1"],
  act: [],
  fix: 'Use a `button` or a link with an `href`. Otherwise give the element a role, `tabindex="0"`, and a handler for Enter and Space. Show on `:focus-within` what `:hover` shows.',
}
