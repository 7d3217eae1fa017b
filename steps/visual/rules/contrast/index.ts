import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const contrast: RuleMetadata = {
  rule: "contrast",
  title: "Text must stand out from what is painted behind it",
  impact: "serious",
  wcag: ["1.4.3"],
  // Text below the minimum is below the enhanced level too.
  act: ["afw4f7", "09o5cg"],
  fix: "Change the text's colour, or put a solid backing behind it, until the contrast is 4.5:1, or 3:1 for large text.",
  sameAs: ["axe/color-contrast"],
}
