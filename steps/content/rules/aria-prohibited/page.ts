import { attribute, matches } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { explicitRoleOf } from "../../page/role.ts"
import type { PageRule } from "../../rule.ts"

// https://www.w3.org/TR/wai-aria-1.2/#prohibitedattributes, with the braille properties of ARIA 1.3.

const NAMING = ["aria-label", "aria-labelledby", "aria-braillelabel"]
const DESCRIBING = ["aria-roledescription", "aria-brailleroledescription"]
const NAMELESS = new Set("caption code deletion emphasis insertion paragraph strong subscript superscript".split(" "))

/** Others, such as a `header` in an `article`, have a role in some browsers. */
const ALWAYS_GENERIC = "a, b, bdi, bdo, body, data, div, i, pre, q, samp, small, span, u"

function prohibitedOn(element: Element, facts: Facts): ReadonlyArray<string> {
  const role = facts.roleOf(element)
  if (NAMELESS.has(role)) return NAMING
  const isGeneric = role === "generic" && (matches(element, ALWAYS_GENERIC) || explicitRoleOf(facts.scene.of(element)))
  return isGeneric || role === "none" ? [...NAMING, ...DESCRIBING] : []
}

export default {
  appliesTo: (facts) =>
    facts.all([...NAMING, ...DESCRIBING].map((name) => `[${name}]`).join()).filter((each) => facts.isExposed(each)),
  expects(element, facts) {
    const names = prohibitedOn(element, facts).filter((name) => attribute(element, name)?.trim())
    // Inside a control, a label does count: towards the control's name.
    if (names.length === 0 || matches(element, ":is(:any-link, button, [role=button], [role=link]) *")) return undefined
    return { kind: "violation", message: `The role ${facts.roleOf(element)} prohibits ${names.join(" and ")}.` }
  },
} satisfies PageRule
