import { attribute, matches, read } from "../../../schemas/dom.ts"
import { remembered } from "../../../schemas/remembered.ts"
import { LANDMARKS } from "../../../schemas/roles.ts"
import { collapsed } from "../../../schemas/text.ts"
import type { Facts } from "../page/facts.ts"

// What a user could get past repeated blocks by, and when one page is enough to see that they can.

const MAY_BE_LANDMARK = "main, nav, aside, header, footer, search, section, form, [role]"
const FURNITURE = "a, nav, aside, footer, [role=navigation], [role=banner], [role=complementary], [role=contentinfo]"
const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]"

const isBefore = (a: Node, b: Node): boolean => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0

const textOf = (element: Element): string => collapsed(read(element, "textContent"))

export const isHeading = (element: Element, facts: Facts): boolean =>
  matches(element, "h1, h2, h3, h4, h5, h6, [role]") && facts.roleOf(element) === "heading"

export function isLandmark(element: Element, facts: Facts): boolean {
  if (!matches(element, MAY_BE_LANDMARK) || !facts.isExposed(element)) return false
  const role = facts.roleOf(element)
  return LANDMARKS.has(role) && (!["form", "region"].includes(role) || facts.nameOf(element) !== "")
}

/** The links to other pages of the site, in order. ACT takes addresses that differ only in the query for one page. */
export const outwardLinksOf = remembered((facts: Facts) => {
  const { origin, pathname } = facts.document.location
  return facts
    .all<HTMLAnchorElement>("a[href]:not([download]), area[href]")
    .filter((link) => link.origin === origin && link.pathname !== pathname)
})

function decode(fragment: string): string {
  try {
    return decodeURIComponent(fragment)
  } catch {
    return fragment
  }
}

/** Where the links within the page lead. */
export const targetsOf = remembered((facts: Facts) => {
  const { document } = facts
  const { origin, pathname, search } = document.location
  return facts
    .all<HTMLAnchorElement>('a[href*="#"], area[href*="#"]')
    .filter((link) => link.origin === origin && link.pathname === pathname && link.search === search)
    .flatMap((link) => {
      const id = link.hash.slice(1)
      const decoded = decode(id)
      const target = document.getElementById(decoded) ?? document.getElementsByName(decoded)[0]
      return id !== "" && target ? [{ link, target }] : []
    })
})

/** Nothing is bypassed on a frameset, or while a dialog keeps the user from the page. */
export function pagesToBypass(facts: Facts): Array<Element> {
  const { contentType, body, documentElement } = facts.document
  const isPage = facts.isTop && contentType.includes("html") && body?.localName === "body"
  const isCovered = (): boolean =>
    facts.all(DIALOG).some((dialog) => facts.isVisible(dialog)) &&
    facts.all("main, [role=main], h1, h2").some((part) => facts.isVisible(part) && !facts.isExposed(part))
  return isPage && !isCovered() ? [documentElement] : []
}

function isPastALink(element: Element, facts: Facts): boolean {
  const [first] = outwardLinksOf(facts)
  return first !== undefined && isBefore(first, element)
}

const mainsOf = (facts: Facts): Array<Element> =>
  facts.all("main, [role=main]").filter((main) => isLandmark(main, facts) && textOf(main) !== "")

/** A main landmark, unless it holds the site's menu as well. */
export const hasMain = (facts: Facts): boolean =>
  mainsOf(facts).some((main) => isPastALink(main, facts) || main.querySelector("nav, [role=navigation]") === null)

/** A heading that repeats the start of the title, or heads the main landmark, is this page's own. */
export function hasOwnHeading(facts: Facts): boolean {
  const mains = mainsOf(facts)
  return facts.all("h1, h2, h3, [role=heading]").some((heading) => {
    if (heading.closest(FURNITURE) || !isPastALink(heading, facts)) return false
    const text = textOf(heading).replace(/\W$/, "")
    const isTitle = text !== "" && facts.document.title.replace(/\s/g, " ").startsWith(text)
    const isOwn = mains.some((main) => main.contains(heading)) || (isTitle && !heading.closest("header"))
    return isOwn && isHeading(heading, facts) && facts.isExposed(heading) && facts.isVisible(heading)
  })
}

export const hasLinkToMain = (facts: Facts): boolean =>
  targetsOf(facts).some(
    ({ link, target }) =>
      attribute(link, "tabindex") !== "-1" &&
      facts.isExposed(link) &&
      mainsOf(facts).some((main) => main.contains(target)),
  )
