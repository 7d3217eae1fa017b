import type { RuleMetadata } from "../../../../schemas/rule.ts"

export const skipLinkBroken: RuleMetadata = {
  rule: "skip-link-broken",
  title: "A skip link moves focus past what it skips",
  impact: "serious",
  wcag: ["2.4.1"],
  act: [],
  fix: "Point the link at the `id` of an element that is displayed. A script that scrolls there must also give it focus.",
  sameAs: ["axe/skip-link"],
}
