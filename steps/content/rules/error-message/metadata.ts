import type { ContentRule } from "../../rule.ts"

export default {
  rule: "error-message",
  title: "A field's error must be told in text that everyone gets",
  impact: "serious",
  wcag: ["3.3.1"],
  act: ["36b590"],
  fix: "Show the error as text, leave aria-hidden off it, and point the field's aria-describedby at it.",
} satisfies ContentRule
