import { isGroup, rulesOf, sheetsOf, type RuleGroup } from "../../../schemas/sheets.ts"
import { cache, utils } from "./internals.ts"
import { rootOf } from "./tree.ts"

// axe gives up on text beneath a `::before` or `::after` that is absolutely positioned. To be asked about one, the
// browser must work out its style, whether it exists or not. So only those that a stylesheet may position are asked about.

/** Reading this many rules costs as much as asking about one element. */
const RULES_AN_ELEMENT = 3
const PSEUDO = /::(before|after)/
const LITERAL_OR_PSEUDO = /(\\.|"(?:\\.|[^"\\])*")|::(?:before|after)/g
/** These mean something else outside the rule that holds them, and a namespace's prefix does outside its sheet. */
const BOUND_TO_PLACE = /&|:scope|\|(?!=)/
const NOT_ABSOLUTE = /^(static|relative|fixed|sticky|)$/

const mayPosition = ({ style, cssRules }: CSSStyleRule): boolean =>
  !NOT_ABSOLUTE.test(style.position) || style.all !== "" || cssRules.length > 0

/** The selectors of the elements that may have such a layer. Undefined if that is not known, or not worth knowing. */
function selectorsIn(document: Document, mostRules: number): Array<string> | undefined {
  const groups: Array<RuleGroup> = sheetsOf(document)
  const selectors: Array<string> = []
  let count = 0
  for (const group of groups) {
    const rules = rulesOf(group)
    if (!rules || (count += rules.length) > mostRules) return undefined
    for (const rule of rules) {
      const { selectorText = "" } = rule as Partial<CSSStyleRule>
      if (isGroup(rule)) groups.push(rule)
      if (!PSEUDO.test(selectorText) || !mayPosition(rule as CSSStyleRule)) continue
      if (BOUND_TO_PLACE.test(selectorText)) return undefined
      selectors.push(selectorText.replace(LITERAL_OR_PSEUDO, (_, literal?: string) => literal ?? ":where(*)"))
    }
  }
  return selectors
}

function suspectsIn(document: Document): Pick<Set<Element>, "has"> {
  const all = { has: (): boolean => true }
  // Shadow trees have stylesheets of their own, and an animation needs none.
  if (rootOf()._hasShadowRoot || document.getAnimations().length > 0) return all
  const selectors = selectorsIn(document, RULES_AN_ELEMENT * utils.querySelectorAll(rootOf(), "*").length)
  try {
    return selectors ? new Set(selectors.flatMap((selector) => [...document.querySelectorAll(selector)])) : all
  } catch {
    // A selector may be valid only where it stands, as `> p` is within `@scope`.
    return all
  }
}

export function hasPseudoLayer(element: Element): boolean {
  if (!cache.get("pseudoSuspects", () => suspectsIn(element.ownerDocument)).has(element)) return false
  return ["::before", "::after"].some((pseudo) => {
    const style = getComputedStyle(element, pseudo)
    return style.content !== "none" && style.position === "absolute"
  })
}
