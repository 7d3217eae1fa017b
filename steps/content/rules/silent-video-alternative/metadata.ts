import type { ContentRule } from "../../rule.ts"

export default {
  rule: "silent-video-alternative",
  title: "A silent video must have an alternative in text or audio",
  impact: "serious",
  wcag: ["1.2.1"],
  act: ["c3232f", "ee13b5", "fd26cf", "d7ba54"],
  fix: 'Describe what the video shows in text beside it or behind a link. If it is decoration, give it aria-hidden="true".',
  load: () => import("./decide.ts"),
} satisfies ContentRule
