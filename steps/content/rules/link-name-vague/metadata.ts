import type { ContentRule } from "../../rule.ts"

export default {
  rule: "link-name-vague",
  title: "A link's name alone must tell its purpose",
  impact: "minor",
  wcag: ["2.4.9"],
  act: ["aizyf1"],
  fix: "Name the target in the link's own text.",
  sameAs: ["content/link-context"],
} satisfies ContentRule
