import type { ContentRule } from "../../rule.ts"

export default {
  rule: "aria-unknown",
  title: "ARIA attributes must exist, on hidden elements too",
  impact: "minor",
  wcag: [],
  act: ["5f99a7"],
  fix: "Correct the attribute's name, or remove it.",
  sameAs: ["axe/aria-valid-attr"],
} satisfies ContentRule
