import type { ContentRule } from "../../rule.ts"

export default {
  rule: "video-description",
  title: "What a video shows must also be told, in its sound or in text",
  impact: "serious",
  wcag: ["1.2.3", "1.2.5"],
  act: ["c5a4ea", "1ec09b", "1ea59c"],
  fix: "Say in the soundtrack all that the pictures show, or offer a version with audio description.",
  isReviewOnly: true,
  load: () => import("./decide.ts"),
} satisfies ContentRule
