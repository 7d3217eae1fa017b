import type { ContentRule } from "../../rule.ts"

export default {
  rule: "viewport-zoom",
  title: "The viewport must allow zoom to 200%",
  impact: "moderate",
  wcag: ["1.4.4"],
  act: ["b4f0c3"],
  fix: "Remove user-scalable and maximum-scale from the viewport's content.",
  sameAs: ["axe/meta-viewport"],
} satisfies ContentRule
