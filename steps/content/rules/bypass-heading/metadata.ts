import type { ContentRule } from "../../rule.ts"

export default {
  rule: "bypass-heading",
  title: "A heading should follow blocks that other pages repeat",
  impact: "moderate",
  wcag: [],
  act: ["047fe0"],
  fix: "Start the page's own content with a visible heading.",
  sameAs: ["content/bypass-blocks"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
