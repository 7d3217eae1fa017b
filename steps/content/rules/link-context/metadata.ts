import type { ContentRule } from "../../rule.ts"

export default {
  rule: "link-context",
  title: "A link's name and context must tell its purpose",
  impact: "moderate",
  wcag: ["2.4.4"],
  act: ["5effbb", "aizyf1"],
  fix: "Name the target in the link, or point aria-describedby at the text that does.",
} satisfies ContentRule
