import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const frameUnreachable: RuleMetadata = {
  rule: "frame-unreachable",
  title: "A frame with controls is in the tab order",
  impact: "serious",
  wcag: ["2.1.1", "2.1.3"],
  act: ["akn7bn"],
  fix: "Take the negative `tabindex` off the `iframe`.",
  sameAs: ["axe/frame-focusable-content"],
}
