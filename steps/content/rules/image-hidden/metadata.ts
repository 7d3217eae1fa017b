import type { ContentRule } from "../../rule.ts"

export default {
  rule: "image-hidden",
  title: "An image that is hidden from assistive technology must only decorate",
  impact: "moderate",
  wcag: ["1.1.1"],
  act: ["e88epe"],
  fix: "If the image tells something that the text does not, remove aria-hidden or its role.",
  isReviewOnly: true,
} satisfies ContentRule
