import { attribute, matches, queryAll, read } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"

// Whether a page has an instrument that could stop what moves: https://www.w3.org/WAI/WCAG22/Techniques/general/G186

const CONTROLS =
  "button, summary, select, input:not([type=hidden], :disabled), [role=button], [role=switch], [role=checkbox], " +
  "[role^=menuitem], [role=tab], a[href='#'], a[href^='javascript:' i], iframe"
const STOPS = /\b(paus|stop|freeze|anhalten|arrêt|deten|pauz)|暂停|停止|정지|пауза/i
const LEADS_TO_SETTINGS = /setting|preference|option|accessib|motion|animation|control|static/i

function nameOf(element: Element): string {
  const attributes = ["aria-label", "title", "value"].map((name) => attribute(element, name))
  const labels = Array.from((element as HTMLInputElement).labels ?? [], ({ textContent }) => textContent)
  return [...attributes, ...labels, read(element, "textContent")?.slice(0, 80)].join(" ")
}

/** `named`: a control says that it pauses or stops. `possible`: some control might. `none`: there is none to try. */
export function instrumentsOf({ window, document, handlers }: PageScope): "named" | "possible" | "none" {
  const controls = [...queryAll(document, CONTROLS), ...handlers().click]
  const links = queryAll(document, "a[href]")
  const isNamed = (each: Element): boolean => matches(each, CONTROLS) && STOPS.test(nameOf(each))
  if (controls.some(isNamed)) return "named"
  // What moves in a frame may be stopped from the page around it, and a link in another language may say anything.
  const isEnglish = /^(en|$)/i.test(document.documentElement.lang)
  const mayLead = (link: Element): boolean =>
    !isEnglish || STOPS.test(nameOf(link)) || LEADS_TO_SETTINGS.test(nameOf(link))
  return controls.length > 0 || window.parent !== window || links.some(mayLead) ? "possible" : "none"
}

export const UNNAMED = "one of the page's controls might stop it, though none is named for that"
