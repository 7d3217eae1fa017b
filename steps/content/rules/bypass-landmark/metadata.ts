import type { ContentRule } from "../../rule.ts"

export default {
  rule: "bypass-landmark",
  title: "A landmark should follow blocks that other pages repeat",
  impact: "moderate",
  wcag: [],
  act: ["b40fd1"],
  fix: "Put the page's own content, and only that, in <main>.",
  sameAs: ["content/bypass-blocks"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
