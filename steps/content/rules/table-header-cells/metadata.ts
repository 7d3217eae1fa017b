import type { ContentRule } from "../../rule.ts"

export default {
  rule: "table-header-cells",
  title: "Each table header must have cells",
  impact: "serious",
  wcag: ["1.3.1"],
  act: ["d0f69e"],
  fix: "Give each row a cell under the header, correct the headers attributes, or remove the header.",
  settles: ["axe/th-has-data-cells"],
} satisfies ContentRule
