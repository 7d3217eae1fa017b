import type { OptionsOf } from "../../schemas/options.ts"
import type { JudgeStep } from "../../schemas/step.ts"
import { IMPACTS } from "../../schemas/vocabulary.ts"
import { promiseOfPersonas } from "./personas.ts"
import { promiseOf, verdictOf } from "./verdict.ts"

const options = {
  type: "object",
  properties: {
    failOn: {
      type: "string",
      enum: [...IMPACTS, "none"],
      default: "serious",
      description: "The mildest impact of a violation that fails the run. With `none`, no impact does.",
    },
    rules: {
      type: "array",
      items: { type: "string", minLength: 1 },
      description: "Violations of these rules fail the run too, whatever their impact.",
    },
    criteria: {
      type: "array",
      items: {
        type: "string",
        pattern: "^[1-4]\\.\\d\\.\\d\\d?$",
        patternErrorMessage: "must be a success criterion, such as 1.4.3",
      },
      description: "Violations of these WCAG success criteria fail the run too, whatever their impact.",
    },
    maxDefects: {
      type: "integer",
      minimum: 0,
      default: 0,
      description: "How many such violations are let through. Each defect counts once, however often it occurs.",
    },
    personas: {
      anyOf: [{ type: "boolean" }, { type: "array", items: { type: "string", minLength: 1 }, minItems: 1 }],
      description: "The personas that must achieve their goals, or `true` for all. Without it, none fails the run.",
    },
    minSuccessRate: {
      type: "number",
      exclusiveMinimum: 0,
      maximum: 1,
      description: "The share of each one's attempts that must be achieved. The default is 1.",
    },
  },
  dependencies: { minSuccessRate: ["personas"] },
  additionalProperties: false,
} as const

const gate: JudgeStep<OptionsOf<typeof options>> = {
  name: "gate",
  kind: "judge",
  version: 1,
  implied: true,
  description:
    "Fails the run, with exit 2, on violations by impact, rule, criterion or count. Review items, and what is waived or known, never fail it.",
  example: "- gate: { failOn: moderate }",
  options,
  shorthand: "failOn",
  describe: (terms) => promiseOf(terms) + promiseOfPersonas(terms),
  run: (terms, { results }) => verdictOf(terms, results),
}

export default gate
