import type { ContentRule } from "../../rule.ts"

export default {
  rule: "name-missing",
  title: "Controls, links, images and headings must have a name, however they get their role",
  impact: "serious",
  wcag: ["4.1.2", "1.1.1", "1.3.1"],
  act: ["97a4e1", "c487ae", "m6b1q3", "e086e5", "23a2a8", "7d6734", "ffd0e9"],
  fix: "Give it text, or name it with aria-label or aria-labelledby.",
  sameAs: [
    "button-name",
    "link-name",
    "aria-command-name",
    "input-button-name",
    "input-image-alt",
    "label",
    "select-name",
    "image-alt",
    "role-img-alt",
    "svg-img-alt",
    "empty-heading",
    "summary-name",
  ].map((rule) => `axe/${rule}`),
  settles: ["button-name", "link-name", "aria-command-name", "summary-name", "empty-heading"].map(
    (rule) => `axe/${rule}`,
  ),
} satisfies ContentRule
