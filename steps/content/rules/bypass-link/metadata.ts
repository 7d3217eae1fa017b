import type { ContentRule } from "../../rule.ts"

export default {
  rule: "bypass-link",
  title: "A link should lead past blocks that other pages repeat",
  impact: "moderate",
  wcag: [],
  act: ["ye5d6e"],
  fix: "Make the first link on the page lead to the id of the element where its own content starts.",
  sameAs: ["content/bypass-blocks"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
