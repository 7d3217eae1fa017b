import type { ContentRule } from "../../rule.ts"

export default {
  rule: "bypass-collapse",
  title: "Blocks that other pages repeat should be collapsible",
  impact: "minor",
  wcag: [],
  act: ["3e12e1"],
  fix: "Put the block in <details>, or add a button that hides it both from sight and from assistive technology.",
  sameAs: ["content/bypass-blocks"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
