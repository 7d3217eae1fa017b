import type { ContentRule } from "../../rule.ts"

export default {
  rule: "line-height-fixed",
  title: "A style attribute must not force a line height under 1.5 on text that wraps",
  impact: "serious",
  wcag: ["1.4.12"],
  act: ["78fd32"],
  fix: "Remove !important from the line height, or make it at least 1.5.",
  sameAs: ["axe/avoid-inline-spacing"],
  settles: ["axe/avoid-inline-spacing"],
} satisfies ContentRule
