import type { ContentRule } from "../../rule.ts"

export default {
  rule: "label-repeated",
  title: "Fields of one label must be told apart by what is seen around them",
  impact: "moderate",
  wcag: ["2.4.6"],
  act: ["cc0f0a"],
  fix: "Put each group under a visible heading or legend, or make the labels differ.",
  isReviewOnly: true,
} satisfies ContentRule
