import { outlining, type Outline } from "../../bypass/outline.ts"
import { hasLinkToMain, hasMain, hasOwnHeading, outwardLinksOf } from "../../bypass/ways.ts"
import type { PageRule } from "../../rule.ts"
import { hasScripts } from "../../text/controls.ts"

export default {
  ...outlining((facts) => hasMain(facts) || hasOwnHeading(facts) || hasLinkToMain(facts)),
  // A script may lead to other pages without a link.
  acquits: (_, facts) =>
    facts.isTop && outwardLinksOf(facts).length === 0 && !hasScripts(facts)
      ? "The page links to no other page of the site, so it has no repeated block."
      : undefined,
} satisfies PageRule<Element, Outline>
