import { statedBy, tagOf } from "../../language/passages.ts"
import { quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

/** Each primary subtag of the registry has this form. Whether one of this form is in it is left to axe. */
const MAY_BE_TAG = /^([a-z]{2,3}(-|$)|$)/i

export default {
  appliesTo: (facts) => facts.all("[lang]:not(html, svg, svg *)").filter((element) => !facts.isExposed(element)),
  expects: (element, facts) =>
    MAY_BE_TAG.test(tagOf(element)) || statedBy(element, facts).passages.length === 0
      ? undefined
      : { kind: "violation", message: `${quoted(tagOf(element))} is no language tag.` },
} satisfies PageRule
