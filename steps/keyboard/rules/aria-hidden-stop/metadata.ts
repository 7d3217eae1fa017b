import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const ariaHiddenStop: RuleMetadata = {
  rule: "aria-hidden-stop",
  title: "Tab does not stop in content that is hidden from screen readers",
  impact: "serious",
  wcag: ["4.1.2"],
  act: ["6cfa84"],
  fix: 'Use `inert` in place of `aria-hidden`, or take the element out of the tab order with `tabindex="-1"`.',
  sameAs: ["axe/aria-hidden-focus"],
}
