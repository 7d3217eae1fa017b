import type { ContentRule } from "../../rule.ts"

export default {
  rule: "language-tag",
  title: "Visible text must have a valid language tag, under aria-hidden too",
  impact: "minor",
  wcag: ["3.1.2"],
  act: ["de46e4"],
  fix: 'Give lang a language tag, such as "fr" or "pt-BR".',
  sameAs: ["axe/valid-lang"],
} satisfies ContentRule
