import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const oneWayStop: RuleMetadata = {
  rule: "one-way-stop",
  title: "Tab and Shift+Tab reach the same stops",
  impact: "moderate",
  wcag: ["2.4.3"],
  act: [],
  fix: "Leave the order to the browser, or have the script that moves focus do the reverse for Shift+Tab.",
  isReviewOnly: true,
}
