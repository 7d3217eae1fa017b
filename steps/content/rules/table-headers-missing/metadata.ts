import type { ContentRule } from "../../rule.ts"

export default {
  rule: "table-headers-missing",
  title: "A data table must mark up its headers",
  impact: "serious",
  wcag: ["1.3.1"],
  act: [],
  fix: 'Make the header cells <th>. If the table is only for layout, give it role="presentation".',
  sameAs: ["axe/td-has-header"],
} satisfies ContentRule
