import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const focusObscured: RuleMetadata = {
  rule: "focus-obscured",
  title: "An element with focus is not hidden by other content",
  impact: "serious",
  wcag: ["2.4.11"],
  act: [],
  fix: "Give the page `scroll-padding` as large as its fixed bars, leave room for them at its ends, or make what covers the page a modal dialog.",
}
