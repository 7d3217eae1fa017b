import type { Facts } from "../../page/facts.ts"
import type { PageRule } from "../../rule.ts"
import { isText } from "../../text/nodes.ts"

// The rule is about soft wraps, and axe counts a `br` as one.

const LEAST = 1.5

const isForced = ({ style }: HTMLElement, property: string): boolean =>
  style.getPropertyPriority(property) === "important" &&
  !/^(inherit|unset|revert)/.test(style.getPropertyValue(property))

function spansLines(range: Range): boolean {
  const [first, ...others] = [...range.getClientRects()].filter(({ width }) => width > 0)
  return first !== undefined && others.some(({ top }) => top > first.top + first.height / 2)
}

/** The stretches between an element's line breaks. */
function stretchesOf(element: Element, { document }: Facts): Array<Range> {
  const breaks = [...element.querySelectorAll("br")]
  return [undefined, ...breaks].map((before, index) => {
    const range = document.createRange()
    const after = breaks[index]
    range.selectNodeContents(element)
    if (before) range.setStartAfter(before)
    if (after) range.setEndBefore(after)
    return range
  })
}

function wraps(node: Node, { document }: Facts): boolean {
  if (!isText(node)) return false
  const range = document.createRange()
  range.selectNodeContents(node)
  return spansLines(range)
}

export default {
  appliesTo: (facts) =>
    facts
      .all<HTMLElement>("[style*=important i]")
      .filter((each) => isForced(each, "line-height") && facts.isVisible(each)),
  expects(element, facts) {
    const { lineHeight, fontSize, whiteSpaceCollapse } = facts.scope.window.getComputedStyle(element)
    const isEnough = parseFloat(lineHeight) >= LEAST * parseFloat(fontSize) - 0.01
    if (isEnough || whiteSpaceCollapse !== "collapse" || ![...element.childNodes].some((node) => wraps(node, facts)))
      return undefined
    return { kind: "violation", message: `Its text wraps, and its line height of ${lineHeight} cannot be overridden.` }
  },
  acquits(element, facts) {
    const forcesMore = ["letter-spacing", "word-spacing"].some((property) => isForced(element as HTMLElement, property))
    if (forcesMore || !element.querySelector("br") || stretchesOf(element, facts).some(spansLines)) return undefined
    return "Its lines are parted by <br> and do not wrap, so the rule on line height does not apply."
  },
} satisfies PageRule<HTMLElement>
