import type { ContentRule } from "../../rule.ts"

export default {
  rule: "aria-controls-target",
  title: "An open combobox, or a scrollbar, must control an element that exists",
  impact: "serious",
  wcag: ["4.1.2"],
  act: ["in6db8"],
  fix: "Set aria-controls to the id of the list or the scrolled element, in the same document or shadow root.",
  sameAs: ["axe/aria-valid-attr-value"],
} satisfies ContentRule
