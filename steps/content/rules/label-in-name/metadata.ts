import type { ContentRule } from "../../rule.ts"

export default {
  rule: "label-in-name",
  title: "A control's name must hold its visible label",
  impact: "serious",
  wcag: ["2.5.3"],
  act: ["2ee8b8"],
  fix: "Begin the name with the visible words, spelt as they are shown, or remove the aria-label.",
  settles: ["axe/label-content-name-mismatch"],
  isReviewOnly: true,
} satisfies ContentRule
