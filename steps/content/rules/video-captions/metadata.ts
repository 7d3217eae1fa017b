import type { ContentRule } from "../../rule.ts"

export default {
  rule: "video-captions",
  title: "A video with sound must have captions",
  impact: "critical",
  wcag: ["1.2.2"],
  act: ["eac66b", "f51b46"],
  fix: 'Add a <track kind="captions"> whose WebVTT file loads, and gives the speech and the sounds that matter.',
  sameAs: ["axe/video-caption"],
  settles: ["axe/video-caption"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
