import type { Facts } from "./facts.ts"

// The states and properties of https://www.w3.org/TR/wai-aria-1.2/#state_prop_def, and those that ARIA 1.3 adds.

const oneOf = (tokens: string): RegExp => new RegExp(`^(${tokens.replaceAll(" ", "|")})$`, "i")

const TYPES: ReadonlyArray<readonly [names: string, valid: RegExp]> = [
  ["atomic busy disabled modal multiline multiselectable readonly required", oneOf("true false")],
  ["expanded grabbed hidden selected", oneOf("true false undefined")],
  ["checked pressed", oneOf("true false mixed undefined")],
  ["autocomplete", oneOf("inline list both none")],
  ["current", oneOf("page step location date time true false")],
  ["haspopup", oneOf("true false menu listbox tree grid dialog")],
  ["invalid", oneOf("true false grammar spelling")],
  ["live", oneOf("assertive polite off")],
  ["orientation", oneOf("horizontal vertical undefined")],
  ["sort", oneOf("ascending descending none other")],
  ["dropeffect", /^((copy|execute|link|move|none|popup)(\s+|$))+$/i],
  ["relevant", /^((additions|all|removals|text)(\s+|$))+$/i],
  ["colcount colindex colspan level posinset rowcount rowindex rowspan setsize", /^[-+]?\d+$/],
  ["valuemax valuemin valuenow", /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i],
  ["actions activedescendant controls describedby details errormessage flowto labelledby owns", /^/],
  ["braillelabel brailleroledescription colindextext description keyshortcuts label placeholder", /^/],
  ["roledescription rowindextext valuetext", /^/],
]

/** What the value of each attribute must match. */
export const VALUES: ReadonlyMap<string, RegExp> = new Map(
  TYPES.flatMap(([names, valid]) => names.split(" ").map((name) => [`aria-${name}`, valid] as const)),
)

export const ariaNamesOf = (element: Element): Array<string> =>
  Element.prototype.getAttributeNames.call(element).filter((name) => name.startsWith("aria-"))

/** axe has checked those that are exposed. A closed menu or dialog has the same faults once it opens. */
export const hiddenWithAria = (facts: Facts): Array<Element> =>
  facts.all("*:not(math, math *)").filter((element) => ariaNamesOf(element).length > 0 && !facts.isExposed(element))
