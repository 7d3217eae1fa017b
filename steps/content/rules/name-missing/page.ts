import { attribute, matches, read } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { FIELD_ROLES } from "../../page/fields.ts"
import { LINK_ROLES } from "../../page/links.ts"
import { flat } from "../../page/words.ts"
import type { Failure, PageRule } from "../../rule.ts"

// axe finds most roles by a selector such as [role="link"]. These are the elements that come by theirs another way:
// a fallback token, capitals, a role that inherits from link, or a presentational role that the browser overrules.

function requirementOf(element: Element, role: string): Pick<Failure, "wcag" | "act"> | undefined {
  const isSvg = read(element, "namespaceURI")?.endsWith("/svg")
  if (role === "img") return { wcag: ["1.1.1"], act: [isSvg ? "7d6734" : "23a2a8"] }
  if (role === "heading") return { wcag: ["1.3.1"], act: isSvg ? [] : ["ffd0e9"] }
  if (LINK_ROLES.has(role)) return { wcag: ["4.1.2"], act: isSvg ? [] : ["c487ae"] }
  if (FIELD_ROLES.has(role)) return { wcag: ["4.1.2"], act: ["e086e5"] }
  if (role === "menuitem") return { wcag: ["4.1.2"], act: isSvg ? [] : ["m6b1q3"] }
  return role === "button" && !matches(element, "summary") ? { wcag: ["4.1.2"], act: ["97a4e1"] } : undefined
}

/** Browsers fall back on these, and the name computation in use does not. */
const hasLastResort = (element: Element): boolean =>
  matches(element, '[placeholder]:not([placeholder=""]), :has([title]:not([title=""]), title)')

function isOverlooked(element: Element, facts: Facts): boolean {
  const role = facts.roleOf(element)
  return attribute(element, "role") !== role || (role !== "link" && LINK_ROLES.has(role))
}

export default {
  appliesTo: (facts) =>
    facts
      .all('[role], img[alt=""][tabindex], svg a:any-link')
      .filter((element) => isOverlooked(element, facts) && requirementOf(element, facts.roleOf(element)))
      .filter((element) => facts.isExposed(element)),
  expects(element, facts) {
    if (facts.nameOf(element) !== "" || hasLastResort(element) || flat(read(element, "textContent"))) return undefined
    const role = facts.roleOf(element)
    return { kind: "violation", message: `It has the role ${role}, and no name.`, ...requirementOf(element, role) }
  },
  acquits(element, facts) {
    const generated = flat(read(element, "textContent")) === "" && flat(facts.scene.of(element).textContent)
    const isNamed = generated && /\p{L}{2}/u.test(generated) && facts.nameOf(element) === generated
    return isNamed ? "It is named by text that a stylesheet generates, which browsers expose." : undefined
  },
} satisfies PageRule
