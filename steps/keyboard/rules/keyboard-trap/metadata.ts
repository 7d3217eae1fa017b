import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const keyboardTrap: RuleMetadata = {
  rule: "keyboard-trap",
  title: "Focus can be moved away with the keyboard",
  impact: "critical",
  wcag: ["2.1.2"],
  act: ["80af7b", "a1b64e", "ebe86a"],
  fix: "Let Tab and Shift+Tab move on. Where focus must be held, as in a dialog or an editor, let Escape end that, or say on the page which key does.",
}
