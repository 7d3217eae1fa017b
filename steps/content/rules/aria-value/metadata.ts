import type { ContentRule } from "../../rule.ts"

export default {
  rule: "aria-value",
  title: "ARIA attributes must have valid values, on hidden elements too",
  impact: "minor",
  wcag: [],
  act: ["6a7281"],
  fix: "Give the attribute a value of its type, or remove it.",
  sameAs: ["axe/aria-valid-attr-value"],
} satisfies ContentRule
