import type { ContentRule } from "../../rule.ts"

export default {
  rule: "image-name-placeholder",
  title: "An image's name must not be a file name or a placeholder",
  impact: "serious",
  wcag: ["1.1.1"],
  act: ["qt1vmo"],
  fix: 'Say what the image shows or does, or give it alt="" if it only decorates.',
} satisfies ContentRule
