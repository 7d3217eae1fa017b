import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const reflow: RuleMetadata = {
  rule: "reflow",
  title: "Content must fit a window 320 pixels wide",
  impact: "serious",
  wcag: ["1.4.10"],
  act: [],
  fix: "Replace the fixed or minimum width with a maximum, let rows wrap, and give long words `overflow-wrap: anywhere`.",
}
