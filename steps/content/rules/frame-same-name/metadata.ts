import type { ContentRule } from "../../rule.ts"

export default {
  rule: "frame-same-name",
  title: "Frames of one name must serve one purpose",
  impact: "moderate",
  wcag: ["4.1.2"],
  act: ["4b1c6c"],
  fix: "Give each frame a title that tells what it holds.",
  sameAs: ["axe/frame-title-unique"],
  settles: ["axe/frame-title-unique"],
  load: () => import("./decide.ts"),
} satisfies ContentRule
