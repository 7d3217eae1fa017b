import type { ContentRule } from "../../rule.ts"

export default {
  rule: "autoplay-length",
  title: "Sound that plays by itself should end within three seconds",
  impact: "moderate",
  wcag: [],
  act: ["aaa1bf"],
  fix: "Remove autoplay, or start the player muted.",
  sameAs: ["content/autoplay-sound"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
