import type { OptionsOf } from "../../schemas/options.ts"
import { chooseRules, ruleProperties, summaryOf } from "../../schemas/rule.ts"
import type { CheckStep } from "../../schemas/step.ts"
import { RULES } from "./rules/index.ts"

const options = {
  type: "object",
  properties: {
    ...ruleProperties(RULES.map(({ rule }) => rule)),
    maxStops: {
      type: "integer",
      minimum: 1,
      default: 25_000,
      description: "The most stops to walk in one view. A view with more is `partial`.",
    },
  },
  additionalProperties: false,
} as const

/** In milliseconds. A press takes about one on an idle machine, and the way back may take as many again. */
const TIME_A_STOP = 4

const keyboard: CheckStep<OptionsOf<typeof options>> = {
  name: "keyboard",
  kind: "check",
  version: 1,
  description:
    "Walks each view with real key presses: traps, focus that cannot be seen, and what only a mouse can work. It sends no write.",
  example: "- keyboard: { disable: [one-way-stop] }",
  options,
  disturbs: true,
  describe: () => "Walk each view with Tab and Shift+Tab, with writes held back.",
  needs: ({ maxStops }) => ({ extraTime: maxStops * TIME_A_STOP }),
  rules: (choice, { standard }) => chooseRules(RULES, standard, choice).map(summaryOf),
  async run(choice, context) {
    const rules = chooseRules(RULES, context.standard, choice)
    if (rules.length === 0) throw new Error("its options leave no rule to run")
    const { check } = await import("./check.ts")
    return check(context, rules, choice.maxStops)
  },
}

export default keyboard
