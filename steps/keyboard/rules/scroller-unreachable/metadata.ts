import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const scrollerUnreachable: RuleMetadata = {
  rule: "scroller-unreachable",
  title: "A region that scrolls can be reached with the keyboard",
  impact: "serious",
  wcag: ["2.1.1", "2.1.3"],
  act: ["0ssw9k"],
  fix: 'Give the region `tabindex="0"`, a role and a name, or let its content wrap.',
  sameAs: ["axe/scrollable-region-focusable"],
}
