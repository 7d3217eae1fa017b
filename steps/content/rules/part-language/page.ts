import { ancestryOf } from "../../../../schemas/dom.ts"
import type { Stated } from "../../language/mismatch.ts"
import { statedBy, tagOf } from "../../language/passages.ts"
import type { PageRule } from "../../rule.ts"

const HTML = "http://www.w3.org/1999/xhtml"

export default {
  appliesTo: (facts) =>
    facts.document.contentType === "text/html"
      ? facts
          .all("[lang]")
          .filter((element) => element.namespaceURI === HTML && tagOf(element) !== "")
          .filter((element) => ancestryOf(element).includes(facts.document.body))
      : [],
  expects(element, facts) {
    const note = statedBy(element, facts)
    return note.passages.length > 0 ? { note } : undefined
  },
} satisfies PageRule<Element, Stated>
