import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const orientationLock: RuleMetadata = {
  rule: "orientation-lock",
  title: "Content must not be locked to portrait or landscape",
  impact: "serious",
  wcag: ["1.3.4"],
  act: ["b33eff"],
  fix: "Remove the rotation from the `orientation` media query, and lay the content out for both orientations.",
  sameAs: ["axe/css-orientation-lock"],
}
