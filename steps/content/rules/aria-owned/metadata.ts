import type { ContentRule } from "../../rule.ts"

export default {
  rule: "aria-owned",
  title: "Lists, menus, tables and trees must own only their own kinds of item",
  impact: "serious",
  wcag: ["1.3.1"],
  act: ["bc4a75"],
  fix: "Give each child the role that its parent requires, or move it out of the parent.",
  sameAs: ["axe/aria-required-children", "axe/list"],
} satisfies ContentRule
