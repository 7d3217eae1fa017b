import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: ({ isTop, document }) => (isTop && document.title.trim() ? [document] : []),
  expects: ({ title }) =>
    /^untitled( document| page)?$/i.test(title)
      ? { kind: "violation", message: `The title "${title}" is a placeholder.` }
      : undefined,
} satisfies PageRule<Document>
