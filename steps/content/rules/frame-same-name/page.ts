import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: (facts) => facts.all("iframe").filter((frame) => facts.isExposed(frame) && facts.nameOf(frame) !== ""),
  expects: (frame, facts) => ({ note: facts.nameOf(frame) }),
} satisfies PageRule<Element, string>
