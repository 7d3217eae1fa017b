import type { ContentRule } from "../../rule.ts"

export default {
  rule: "name-placeholder",
  title: "Headings, labels, links and frames must not be named by a placeholder",
  impact: "serious",
  wcag: ["2.4.4", "2.4.6", "4.1.2"],
  act: ["5effbb", "aizyf1", "b49b2e", "cc0f0a"],
  fix: "Replace it with words that tell the topic or purpose.",
} satisfies ContentRule
