import { attribute, referencedBy } from "../../../../schemas/dom.ts"
import { isTrue } from "../../../../schemas/scene/exposure.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: (facts) =>
    facts.all("[aria-controls]:is([role], input, select)").filter((element) => {
      const role = facts.roleOf(element)
      const mustControl = role === "scrollbar" || (role === "combobox" && isTrue(attribute(element, "aria-expanded")))
      // A script that sets `ariaControlsElements` leaves the attribute empty.
      return mustControl && attribute(element, "aria-controls") !== "" && facts.isExposed(element)
    }),
  expects: (element) =>
    referencedBy(element, "aria-controls").length === 0
      ? { kind: "violation", message: "Its aria-controls names no element of its document or shadow root." }
      : undefined,
} satisfies PageRule
