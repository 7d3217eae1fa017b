import type { ContentRule } from "../../rule.ts"

export default {
  rule: "page-language",
  title: "The page's lang must be the language of its text",
  impact: "serious",
  wcag: ["3.1.1"],
  act: ["ucwvc8"],
  fix: "Set lang on <html> to the language of most of the text, and give text in any other language a lang of its own.",
  load: () => import("./decide.ts"),
} satisfies ContentRule
