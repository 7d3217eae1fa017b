import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const movingContent: RuleMetadata = {
  rule: "moving-content",
  title: "Content that moves or blinks for over five seconds must have a way to stop it",
  impact: "serious",
  wcag: ["2.2.2"],
  act: [],
  fix: "End the animation within five seconds, or add a button that pauses it.",
  sameAs: ["axe/marquee", "axe/blink"],
}
