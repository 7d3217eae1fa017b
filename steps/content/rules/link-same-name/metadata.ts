import type { ContentRule } from "../../rule.ts"

export default {
  rule: "link-same-name",
  title: "Links of one name in one context must serve one purpose",
  impact: "moderate",
  wcag: ["2.4.4"],
  act: ["fd3a94", "b20e66"],
  fix: "If the targets differ in purpose, give the links names that tell them apart.",
  sameAs: ["axe/identical-links-same-purpose"],
  settles: ["axe/identical-links-same-purpose"],
  isReviewOnly: true,
} satisfies ContentRule
