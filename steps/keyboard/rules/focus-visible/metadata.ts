import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const focusVisible: RuleMetadata = {
  rule: "focus-visible",
  title: "An element shows that it has focus",
  impact: "serious",
  wcag: ["2.4.7"],
  act: ["oj04fd"],
  fix: "Do not take the outline away, or give `:focus-visible` an outline or shadow of your own. What is hidden should appear when it gets focus, or leave the tab order.",
}
