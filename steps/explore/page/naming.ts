import { attribute, read, rootOf } from "../../../schemas/dom.ts"
import { collapsed } from "../../../schemas/text.ts"
import { shownTextOf } from "./sight.ts"

const ADDRESS = /^(href|formaction|hx-(get|post|put|patch|delete)|data-(url|href|link|action))$/

/** All that a person may know a control by, the best first. A hidden label and a visible one may differ. */
export function namesOf(element: Element): Array<string> {
  const root = rootOf(element)
  const labelIds = attribute(element, "aria-labelledby")?.split(/\s+/) ?? []
  const { labels, value, type } = element as Partial<HTMLInputElement>
  const inner = Element.prototype.querySelector.call(element, "img[alt], svg[aria-label], svg > title")
  const { host } = root as Partial<ShadowRoot>
  const names = [
    labelIds.map((id) => root.getElementById(id)?.textContent).join(" "),
    attribute(element, "aria-label"),
    labels?.[0]?.innerText,
    shownTextOf(element),
    host?.nodeType === Node.ELEMENT_NODE && element.querySelector("slot") ? shownTextOf(host) : undefined,
    type === "button" || type === "submit" ? value : undefined,
    inner && (inner.getAttribute("alt") ?? inner.getAttribute("aria-label") ?? inner.textContent),
    ...[...read(element, "attributes")]
      .filter(({ name }) => /^(title|placeholder|data-(tooltip(-content)?|(bs-)?original-title))$/.test(name))
      .map((each) => each.value),
  ]
  return [...new Set(names.map((name) => collapsed(name ?? "").slice(0, 200)))].filter(Boolean)
}

/** What the markup calls a control and its icon, for one that has no name. */
export function marksOf(element: Element): Array<string> {
  const icon = Element.prototype.querySelector.call(element, "svg, i, img, [class*=icon]")
  const marks = [
    attribute(element, "id"),
    ...read(element, "classList"),
    ...(icon?.classList ?? []),
    icon?.querySelector("use")?.href.baseVal.split("#").at(-1),
  ]
  return marks.flatMap((mark) => mark || [])
}

/** The addresses that a control's markup says it acts on. */
export function addressesOf(element: Element): Array<string> {
  return [...read(element, "attributes")]
    .filter(({ name, value }) => ADDRESS.test(name) && /^[^#]/.test(value))
    .flatMap(({ value }) => URL.parse(value, read(element, "baseURI"))?.href ?? [])
    .filter((href) => href.startsWith("http"))
}
