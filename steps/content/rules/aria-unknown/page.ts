import { ariaNamesOf, hiddenWithAria, VALUES } from "../../page/aria.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: hiddenWithAria,
  expects(element) {
    const unknown = ariaNamesOf(element).filter((name) => !VALUES.has(name))
    return unknown.length > 0 ? { kind: "violation", message: `ARIA has no ${unknown.join(" or ")}.` } : undefined
  },
} satisfies PageRule
