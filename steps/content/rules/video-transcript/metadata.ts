import type { ContentRule } from "../../rule.ts"

export default {
  rule: "video-transcript",
  title: "A video must have a transcript of its sound and its pictures",
  impact: "moderate",
  wcag: ["1.2.8"],
  act: ["1a02b0"],
  fix: "Put a transcript of all that is heard and seen beside the video, or link to one.",
  sameAs: ["content/silent-video-alternative"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
