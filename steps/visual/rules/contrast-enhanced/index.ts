import type { RuleMetadata } from "../../../../schemas/rule.ts"

// It is measured with ../contrast, against higher ratios.
export const contrastEnhanced: RuleMetadata = {
  rule: "contrast-enhanced",
  title: "Text must have enhanced contrast with what is painted behind it",
  impact: "serious",
  wcag: ["1.4.6"],
  act: ["09o5cg"],
  fix: "Change the text's colour, or put a solid backing behind it, until the contrast is 7:1, or 4.5:1 for large text.",
  sameAs: ["axe/color-contrast-enhanced"],
}
