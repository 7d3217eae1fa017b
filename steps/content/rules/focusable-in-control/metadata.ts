import type { ContentRule } from "../../rule.ts"

export default {
  rule: "focusable-in-control",
  title: "An element whose children are presentational must hold no tab stop",
  impact: "serious",
  wcag: ["4.1.2"],
  act: ["307n5z"],
  fix: "Move the focusable element out, or remove its tabindex.",
  sameAs: ["axe/nested-interactive"],
} satisfies ContentRule
