import type { ContentRule } from "../../rule.ts"

export default {
  rule: "page-title-placeholder",
  title: "The page's title must not be a file name or a placeholder",
  impact: "serious",
  wcag: ["2.4.2"],
  act: ["c4a8a4"],
  fix: "Put the page's topic or purpose in its <title>, followed by the site's name.",
} satisfies ContentRule
