import type { ContentRule } from "../../rule.ts"

export default {
  rule: "bypass-blocks",
  title: "There must be a way past blocks that other pages repeat",
  impact: "serious",
  wcag: ["2.4.1"],
  act: ["cf77f2", "047fe0", "b40fd1", "ye5d6e", "3e12e1"],
  fix: "Put the page's own content in <main>, start it with a heading, and make the first link on the page lead to it.",
  sameAs: ["axe/bypass"],
  settles: ["axe/bypass"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
