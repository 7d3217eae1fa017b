import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const changeOnFocus: RuleMetadata = {
  rule: "change-on-focus",
  title: "Getting focus does not change the page or throw focus away",
  impact: "serious",
  wcag: ["3.2.1"],
  act: [],
  fix: "Act on a click or on Enter, and never on `focus`. Do not call `blur()` to hide an outline.",
}
