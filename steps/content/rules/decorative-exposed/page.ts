import { explicitRoleOf } from "../../page/role.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: (facts) =>
    facts
      .all('[role~=none i], [role~=presentation i], img[alt=""]:not([role], [title])')
      .filter((element) => (explicitRoleOf(facts.scene.of(element)) ?? "none") === "none"),
  expects(element, facts) {
    if (facts.roleOf(element) === "none" || element.localName === "iframe" || !facts.isExposed(element))
      return undefined
    const message = "It is marked as decorative, but browsers expose it: it can take focus, or has an ARIA property."
    return { kind: "violation", message }
  },
} satisfies PageRule
