import { attribute } from "../../../../schemas/dom.ts"
import type { PageRule } from "../../rule.ts"

export default {
  appliesTo: (facts) =>
    facts.all("[role~=slider]:not(input)").filter((each) => facts.roleOf(each) === "slider" && facts.isExposed(each)),
  expects: (slider, { scope }) =>
    attribute(slider, "aria-valuenow") || scope.internals(slider)?.["ariaValueNow"]
      ? undefined
      : { kind: "violation", message: "It has no aria-valuenow, which the role slider requires." },
} satisfies PageRule
