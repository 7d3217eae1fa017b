import { ancestryOf, attribute } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { isFocusable } from "../../page/role.ts"
import type { PageRule } from "../../rule.ts"

/** https://www.w3.org/TR/wai-aria-1.2/#childrenArePresentational */
const LEAVES =
  "button checkbox img menuitemcheckbox menuitemradio meter option progressbar radio scrollbar separator slider switch tab".split(
    " ",
  )

/** axe counts only a descendant that is a widget. */
const STOPS = "[tabindex], [contenteditable], iframe, audio[controls], video[controls]"

function leafAround(stop: Element, facts: Facts): Array<Element> {
  if (Number.parseInt(attribute(stop, "tabindex") ?? "0") < 0) return []
  const leaf = ancestryOf(stop)
    .slice(1)
    .find((each) => (each.localName === "button" || attribute(each, "role")) && LEAVES.includes(facts.roleOf(each)))
  return leaf && isFocusable(facts.scene.of(stop)) && facts.isExposed(stop) ? [leaf] : []
}

export default {
  appliesTo: (facts) => new Set(facts.all(STOPS).flatMap((stop) => leafAround(stop, facts))),
  expects: (element, facts) => ({
    kind: "violation",
    message: `It holds a tab stop, which has no name or role inside the role ${facts.roleOf(element)}.`,
  }),
} satisfies PageRule
