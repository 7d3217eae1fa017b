import type { ContentRule } from "../../rule.ts"

export default {
  rule: "aria-prohibited",
  title: "ARIA properties must not be used on a role that prohibits them",
  impact: "moderate",
  wcag: [],
  act: ["kb1m8s"],
  fix: "Give the element a role that takes the property, or put the words in its text.",
  sameAs: ["axe/aria-prohibited-attr"],
} satisfies ContentRule
