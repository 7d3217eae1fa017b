import { matches } from "../../../schemas/dom.ts"
import type { Facts } from "../page/facts.ts"

const WORKS_ALONE = "summary, [popovertarget], [commandfor], input[type=checkbox i], input[type=radio i]"
const NEEDS_SCRIPT = `button, input:is([type=button i], [type=image i], [type=range i]), select,
  a:is([href="#"], [href^="javascript:" i]), [role=link]:not([href]),
  [role=button], [role=switch], [role=checkbox], [role=slider], [role=tab], [role=menuitem]`

const submits = (element: Element): boolean =>
  matches(element, "button, input") &&
  (element as HTMLButtonElement).form !== null &&
  ["submit", "image", "reset"].includes((element as HTMLButtonElement).type)

export const hasScripts = (facts: Facts): boolean =>
  facts.all("script:not([type*=json i]), [onclick], [onload], [onkeydown], [href^='javascript:' i]").length > 0

/** What may act on the page itself, as a link to another page or a form's submit button does not. */
export function controlsOf(facts: Facts): Array<Element> {
  const scripted = hasScripts(facts) ? [...facts.all(NEEDS_SCRIPT), ...facts.scope.handlers().click] : []
  const all = new Set([...facts.all(WORKS_ALONE), ...scripted])
  return [...all].filter((element) => !submits(element) && !matches(element, "html, body"))
}

/** A click on anything else might leave the page, or set a form's field. */
export const isSafeToClick = (element: Element): boolean =>
  matches(element, 'button, input[type=button i], a[href="#"], :is(div, span, a)[role=button]:not([href])')
