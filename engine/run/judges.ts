import * as Effect from "effect/Effect"
import type { Results } from "../../schemas/results.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { Run } from "./current.ts"

/** Runs the judges in turn. One that fails leaves the run incomplete, since its verdict is unknown. */
export const judge = Effect.fnUntraced(function* (unjudged: Results): Effect.fn.Return<Results, never, Run> {
  const { recipe } = yield* Run
  let results = unjudged
  for (const planned of stepsOf(recipe, "judge")) {
    const step = planned.step.name
    const before = results
    results = yield* callStep(
      planned,
      (context) => planned.step.run(planned.options, { ...context, results: before }),
      {
        answer: Answers.Judgement,
      },
    ).pipe(
      Effect.match({
        onFailure: ({ message }): Results => ({
          ...before,
          status: "incomplete",
          gaps: [...before.gaps, { step, message }],
        }),
        onSuccess: (judgement): Results => {
          const { defects = before.defects, verdict, notices = [] } = judgement ?? {}
          const verdicts = [
            ...before.gate.verdicts,
            ...(verdict ? [{ step, ...verdict, defects: verdict.defects ?? [] }] : []),
          ]
          return {
            ...before,
            defects,
            gate: { passed: verdicts.every(({ passed }) => passed), verdicts },
            notices: [...before.notices, ...notices.map((message) => ({ step, message }))],
          }
        },
      }),
    )
  }
  return results
})
