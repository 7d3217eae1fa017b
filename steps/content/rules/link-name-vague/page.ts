import { vagueLinksIn } from "../../page/vague-link.ts"
import { quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: vagueLinksIn,
  expects: (link, facts) => ({
    kind: "violation",
    message: `${quoted(facts.nameOf(link))} does not tell where it leads.`,
  }),
} satisfies PageRule
