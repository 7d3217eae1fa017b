import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const dialogFocus: RuleMetadata = {
  rule: "dialog-focus",
  title: "A dialog takes focus, and gives it back",
  impact: "serious",
  wcag: ["2.4.3"],
  act: [],
  fix: "Open a `dialog` with `showModal()`. Otherwise move focus into the dialog when it opens, keep it there, and return it to the control that opened it.",
}
