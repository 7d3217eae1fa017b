import type { Stated } from "../../language/mismatch.ts"
import { statedBy, tagOf } from "../../language/passages.ts"
import type { PageRule } from "../../rule.ts"

export default {
  // A frame with no lang of its own adds its text to the page's.
  appliesTo: ({ isTop, document: { contentType, documentElement } }) =>
    contentType === "text/html" && isTop === (tagOf(documentElement) !== "") ? [documentElement] : [],
  expects(root, facts) {
    const stated = statedBy(root, facts)
    const title = facts.isTop ? [facts.document.title] : []
    return { note: { ...stated, passages: [...title, ...stated.passages] } }
  },
} satisfies PageRule<Element, Stated>
