import { rootsOf } from "./dom.ts"
import type { PageScope } from "./frame.ts"
import { rulesOf, sheetsOf } from "./sheets.ts"

// Menus that a stylesheet opens, as `li:hover > ul { display: block }` does.

interface HoverRule {
  readonly trigger: string
  readonly panel: string
}

const REVEALING = ["display", "visibility", "opacity", "max-height", "left", "transform"]
/** What is hovered, the rest of its compound selector, and the way from there to another element. */
const HOVERED = /^([^(]+?):hover([^\s>+~(]*)([\s>+~].*[^)]|[\s>+~].*\(.*\))$/
/** A comma outside parentheses. */
const LIST = /,(?![^(]*\))/

/** Most pages of a site share their stylesheets, which may hold many thousands of rules. */
const bySheet = new Map<string, Array<HoverRule>>()

function rulesIn(list: Iterable<CSSRule> = [], outer = ":scope"): Array<HoverRule> {
  return [...list].flatMap((rule) => {
    const { selectorText, style, cssRules, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>
    if (styleSheet) return hoverRulesOf(styleSheet)
    const selector = selectorText?.replaceAll("&", outer)
    const nested = cssRules?.length ? rulesIn(cssRules, selector ?? outer) : []
    if (!selector?.includes(":hover") || !REVEALING.some((name) => style?.getPropertyValue(name))) return nested
    const own = selector.split(LIST).flatMap((each) => {
      const [, start, rest = "", way = ""] = HOVERED.exec(each.trim()) ?? []
      return start === undefined ? [] : [{ trigger: start + rest, panel: start + rest + way }]
    })
    return [...own, ...nested]
  })
}

function hoverRulesOf(sheet: CSSStyleSheet): Array<HoverRule> {
  if (sheet.href === null) return rulesIn(rulesOf(sheet))
  const rules = bySheet.get(sheet.href) ?? rulesIn(rulesOf(sheet))
  bySheet.set(sheet.href, rules)
  return rules
}

/** Each element under the pointer over which a stylesheet changes others, with those others. */
export function hoverPanels({ document }: PageScope): Map<Element, Array<Element>> {
  const panels = new Map<Element, Array<Element>>()
  for (const root of rootsOf(document)) {
    for (const rule of sheetsOf(root).flatMap(hoverRulesOf)) {
      try {
        for (const panel of root.querySelectorAll(rule.panel)) {
          const before = panel.previousElementSibling
          const trigger = before?.matches(rule.trigger) ? before : panel.parentElement?.closest(rule.trigger)
          if (trigger) panels.set(trigger, [...(panels.get(trigger) ?? []), panel])
        }
      } catch {
        // What is left of a selector without its `:hover` need not be one.
      }
    }
  }
  return panels
}
