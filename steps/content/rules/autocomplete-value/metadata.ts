import type { ContentRule } from "../../rule.ts"

export default {
  rule: "autocomplete-value",
  title: "The autocomplete attribute must name a purpose",
  impact: "serious",
  wcag: ["1.3.5"],
  act: ["73f2c2"],
  fix: "Use one of HTML's autofill tokens, such as email or postal-code, or off.",
  sameAs: ["axe/autocomplete-valid"],
  settles: ["axe/autocomplete-valid"],
} satisfies ContentRule
