import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const textSpacing: RuleMetadata = {
  rule: "text-spacing",
  title: "Text must not be cut off when its spacing is widened",
  impact: "serious",
  wcag: ["1.4.12"],
  act: [],
  fix: "Let the box grow with its text: use `min-height` and `min-width` for fixed sizes, or drop `overflow: hidden`.",
}
