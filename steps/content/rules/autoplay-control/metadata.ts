import type { ContentRule } from "../../rule.ts"

export default {
  rule: "autoplay-control",
  title: "A player that starts by itself with sound should have a way to stop it",
  impact: "moderate",
  wcag: [],
  act: ["4c31df"],
  fix: "Add the controls attribute, or a visible, named button that pauses or mutes the player.",
  sameAs: ["content/autoplay-sound"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
