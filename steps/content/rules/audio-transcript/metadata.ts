import type { ContentRule } from "../../rule.ts"

export default {
  rule: "audio-transcript",
  title: "Recorded audio must have a transcript",
  impact: "serious",
  wcag: ["1.2.1"],
  act: ["e7aa44", "2eb176", "afb423"],
  fix: "Put a transcript of the speech and the sounds that matter beside the player, or link to one.",
  sameAs: ["axe/audio-caption"],
  settles: ["axe/audio-caption"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
