import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const updatingText: RuleMetadata = {
  rule: "updating-text",
  title: "Text that changes by itself must have a way to stop it",
  impact: "serious",
  wcag: ["2.2.2"],
  act: ["efbfc7"],
  fix: "Add a button that pauses, stops or hides the updates, or a setting for how often they come.",
}
