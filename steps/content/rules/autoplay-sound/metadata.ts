import type { ContentRule } from "../../rule.ts"

export default {
  rule: "autoplay-sound",
  title: "Sound that plays by itself for over three seconds must have a way to stop it",
  impact: "serious",
  wcag: ["1.4.2"],
  act: ["80f0bf", "4c31df", "aaa1bf"],
  fix: "Play sound only on request. Or add the controls attribute, or a visible, named button that pauses or mutes it.",
  sameAs: ["axe/no-autoplay-audio"],
  settles: ["axe/no-autoplay-audio"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
