import { attribute } from "../../../../schemas/dom.ts"
import { ariaNamesOf, hiddenWithAria, VALUES } from "../../page/aria.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: hiddenWithAria,
  expects(element) {
    const valueOf = (name: string): string => flat(attribute(element, name))
    const wrong = ariaNamesOf(element).find((name) => valueOf(name) && VALUES.get(name)?.test(valueOf(name)) === false)
    return wrong ? { kind: "violation", message: `${quoted(valueOf(wrong))} is no value of ${wrong}.` } : undefined
  },
} satisfies PageRule
