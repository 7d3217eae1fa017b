import type { OptionsOf } from "../../schemas/options.ts"
import { chooseRules, ruleProperties, summaryOf } from "../../schemas/rule.ts"
import type { CheckStep } from "../../schemas/step.ts"
import { RULES } from "./rules/index.ts"

const options = {
  type: "object",
  properties: { ...ruleProperties(RULES.map(({ rule }) => rule)) },
  additionalProperties: false,
} as const

const visual: CheckStep<OptionsOf<typeof options>> = {
  name: "visual",
  kind: "check",
  version: 1,
  description:
    "Measures contrast from pixels where axe gives up, and looks for content that does not reflow, is cut off by zoom or text spacing, is locked to an orientation, or moves with no way to stop it.",
  example: "- visual: { disable: [reflow] }",
  options,
  disturbs: true,
  settles: ["axe/color-contrast", "axe/color-contrast-enhanced"],
  // A script may answer a resize, or keep the page moving.
  reuse: () => ({ on: "scriptless-page" }),
  describe: ({ rules }) =>
    `Look at each view, also resized, with ${rules?.join(", ") ?? "the rules for the standard"}.`,
  rules: (choice, { standard }) => chooseRules(RULES, standard, choice).map(summaryOf),
  async run(choice, context) {
    const rules = chooseRules(RULES, context.standard, choice)
    if (rules.length === 0) throw new Error("its options leave no rule to run")
    const { look } = await import("./look.ts")
    return look(rules, context)
  },
}

export default visual
