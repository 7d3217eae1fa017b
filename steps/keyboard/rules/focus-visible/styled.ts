import { attribute, read, rootsOf } from "../../../../schemas/dom.ts"
import { isGroup, rulesOf, sheetsOf, type RuleGroup } from "../../../../schemas/sheets.ts"

// A menu may give each of its links a class of its own. One that no stylesheet names draws nothing.

/** All of a page's rules, in lower case. Undefined if some cannot be read, or choose by a part of a class. */
function rulesTextOf(document: Document): string | undefined {
  const sheets: Array<RuleGroup> = rootsOf(document).flatMap(sheetsOf)
  const texts: Array<string> = []
  for (const sheet of sheets) {
    const rules = rulesOf(sheet)
    if (!rules) return undefined
    for (const rule of rules) {
      if (isGroup(rule) && rule.styleSheet) sheets.push(rule)
      else texts.push(rule.cssText)
    }
  }
  const text = texts.join("\n").toLowerCase()
  return text.includes("[class") ? undefined : text
}

/** Gives an element's classes, less those that cannot bear on its looks. One maker serves one page. */
export function styledClassesMaker(document: Document): (element: Element) => string | null {
  const text = rulesTextOf(document)
  if (text === undefined) return (element) => attribute(element, "class")
  const known = new Map<string, boolean>()
  const isStyled = (name: string): boolean => {
    if (!known.has(name)) known.set(name, text.includes(`.${CSS.escape(name).toLowerCase()}`))
    return known.get(name) === true
  }
  return (element) => [...read(element, "classList")].filter(isStyled).join(" ")
}
