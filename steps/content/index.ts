import type { OptionsOf } from "../../schemas/options.ts"
import { chooseRules, ruleProperties, summaryOf } from "../../schemas/rule.ts"
import type { CheckStep } from "../../schemas/step.ts"
import { RULES } from "./rules/index.ts"

const options = {
  type: "object",
  properties: { ...ruleProperties(RULES.map(({ rule }) => rule)) },
  additionalProperties: false,
} as const

const content: CheckStep<OptionsOf<typeof options>> = {
  name: "content",
  kind: "check",
  version: 1,
  description:
    "Checks language, names, titles, tables, media and ways to bypass blocks, and the ARIA rules where axe departs from the W3C's definitions. It reads, and tries a menu's or a player's button only after all other checks.",
  example: "- content: { disable: [page-title-placeholder] }",
  options,
  settles: [...new Set(RULES.flatMap(({ settles = [] }) => settles))],
  // It may try controls, and asks which elements have handlers.
  reuse: () => ({ on: "scriptless-page" }),
  describe: ({ rules }) => `Check the content of each view with ${rules?.join(", ") ?? "the rules for the standard"}.`,
  rules: (choice, { standard }) => chooseRules(RULES, standard, choice).map(summaryOf),
  async run(choice, context) {
    const rules = chooseRules(RULES, context.standard, context.deferred ? { rules: context.deferred } : choice)
    if (rules.length === 0) throw new Error("its options leave no rule to run")
    const { audit } = await import("./audit.ts")
    return audit(rules, context)
  },
}

export default content
