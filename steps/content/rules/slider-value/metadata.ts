import type { ContentRule } from "../../rule.ts"

export default {
  rule: "slider-value",
  title: "A slider must give its value as a number",
  impact: "minor",
  wcag: [],
  act: ["4e8ab6"],
  fix: "Set aria-valuenow, and keep aria-valuetext for how the value is spoken.",
  sameAs: ["axe/aria-required-attr"],
} satisfies ContentRule
