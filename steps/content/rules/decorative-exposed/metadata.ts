import type { ContentRule } from "../../rule.ts"

export default {
  rule: "decorative-exposed",
  title: "An element marked as decorative must not be exposed",
  impact: "minor",
  wcag: [],
  act: ["46ca7f"],
  fix: "Remove the tabindex or the ARIA property, or do not mark the element as decorative.",
  sameAs: ["axe/presentation-role-conflict"],
} satisfies ContentRule
