import type { ContentRule } from "../../rule.ts"

export default {
  rule: "part-language",
  title: "An element's lang must be the language of its text",
  impact: "serious",
  wcag: ["3.1.2"],
  act: ["off6ek"],
  fix: "Set the element's lang to the language of its text. The language of a link's destination goes in hreflang.",
  load: () => import("./decide.ts"),
} satisfies ContentRule
