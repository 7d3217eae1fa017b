import type { ContentRule } from "../../rule.ts"

export default {
  rule: "refresh-delay",
  title: "A page must not refresh or redirect after a delay",
  impact: "critical",
  wcag: ["2.2.1"],
  act: ["bc659a", "bisz58"],
  fix: "Redirect on the server or at once, and let the user ask for fresh content.",
  sameAs: ["axe/meta-refresh"],
  settles: ["axe/meta-refresh", "axe/meta-refresh-no-exceptions"],
} satisfies ContentRule
