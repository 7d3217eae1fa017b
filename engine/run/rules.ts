import * as Effect from "effect/Effect"
import { byText } from "../../schemas/order.ts"
import type { Rule } from "../../schemas/results.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { stepsOf } from "../recipe/recipe.ts"
import type { VisitRecord } from "../visit/task.ts"
import { Run } from "./current.ts"

/** The rules that the run's checks name, each with the number of views in which it found something to test. */
export const rulesOf = Effect.fnUntraced(function* (
  records: ReadonlyArray<VisitRecord>,
): Effect.fn.Return<Array<Rule>, never, Run> {
  const { recipe } = yield* Run
  const applied = new Map<string, number>()
  for (const record of records)
    for (const [rule, views] of Object.entries(record.applied ?? {}))
      applied.set(rule, (applied.get(rule) ?? 0) + views)

  const rules = new Map<string, Rule>()
  for (const planned of stepsOf(recipe, "check")) {
    const { step, options } = planned
    const named = yield* callStep(planned, () => step.rules?.(options, { standard: recipe.standard }) ?? [], {
      answer: Answers.Rules,
    }).pipe(Effect.orElseSucceed(() => []))
    for (const { rule, title = rule, wcag = [], act = [], helpUrl } of named) {
      const key = `${step.name}/${rule}`
      rules.set(key, { rule, step: step.name, title, wcag, act, helpUrl, applied: applied.get(key) ?? 0 })
    }
  }
  return [...rules].sort(([a], [b]) => byText(a, b)).map(([, rule]) => rule)
})
