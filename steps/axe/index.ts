import type { OptionsOf } from "../../schemas/options.ts"
import { ruleProperties } from "../../schemas/rule.ts"
import type { CheckStep } from "../../schemas/step.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { criteriaOf, RULES, selectRules, type Rule } from "./rule-set.ts"

const options = {
  type: "object",
  properties: {
    ...ruleProperties(Object.keys(RULES)),
    bestPractices: {
      type: "boolean",
      default: true,
      description: "Also run the rules that no WCAG criterion demands.",
    },
  },
  additionalProperties: false,
} as const

const axe: CheckStep<OptionsOf<typeof options>> = {
  name: "axe",
  kind: "check",
  version: 1,
  description:
    "Runs axe-core's rules for the recipe's standard, in every frame and shadow root. What axe cannot decide is `review`.",
  example: "- axe: { disable: [region] }",
  options,
  reuse: () => ({ on: "any-page" }),
  describe: ({ rules, enable, disable, bestPractices }) =>
    [
      `Scan each view with ${rules ? rules.join(", ") : `axe's rules for the standard${bestPractices ? " and best practices" : ""}`}`,
      ...(enable?.length ? [`plus ${enable.join(", ")}`] : []),
      ...(disable?.length ? [`less ${disable.join(", ")}`] : []),
    ].join(", ") + ".",
  rules: (selection, { standard }) =>
    selectRules(standard, selection).map((id) => {
      const rule = RULES[id] as Rule
      return { rule: id, title: rule.help, wcag: criteriaOf(rule), act: rule.act, helpUrl: rule.helpUrl }
    }),
  async run(selection, { frame, standard, view }) {
    const rules = selectRules(standard, selection)
    if (rules.length === 0) throw new Error("its options leave no rule to run")
    const { audit } = await import("./audit.ts")
    return audit(frame, rules, view.state !== LOADED)
  },
  async runWithin(selection, { frame, elements, standard }) {
    // Where a thing lies among the page's landmarks and headings cannot be told from the thing alone.
    const rules = selectRules(standard, selection).filter((rule) => !/^(region|heading-order|landmark-)/.test(rule))
    if (rules.length === 0) return { findings: [] }
    const { audit } = await import("./audit.ts")
    return audit(frame, rules, true, elements)
  },
}

export default axe
