import * as Effect from "effect/Effect"
import type { BaselineChange, Briefing as Given, JudgeStep } from "../../schemas/step.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { stepsOf, type PlannedStep, type Recipe, type RecipeSource } from "../recipe/recipe.ts"

/** What the judges want of a run, which they say before it starts. */
export interface Briefing {
  readonly change: BaselineChange | undefined
  readonly updatesTranscripts: boolean
  readonly selectors: ReadonlyArray<string>
  readonly revisits: ReadonlyArray<{ readonly planned: PlannedStep; readonly revisit: NonNullable<Given["revisit"]> }>
}

const prepare = (
  { step, options, folder }: PlannedStep<JudgeStep>,
  change: BaselineChange | undefined,
  deadline: number,
): Effect.Effect<Given, CurbcutError> =>
  Effect.tryPromise({
    try: async (signal) => (await step.prepare?.(options, { folder, signal, change })) ?? {},
    catch: (cause) => new CurbcutError({ message: `The step "${step.name}" cannot start. ${messageOf(cause)}`, cause }),
  }).pipe(
    Effect.timeoutOrElse({
      duration: deadline,
      orElse: () =>
        new CurbcutError({ message: `The step "${step.name}" was not ready in time. Raise limits.stepTimeout.` }),
    }),
  )

export const briefingOf = Effect.fnUntraced(function* (
  recipe: Recipe,
  { change, updatesTranscripts = false }: RecipeSource,
): Effect.fn.Return<Briefing, CurbcutError> {
  const judges = stepsOf(recipe, "judge")
  const keepers = judges.filter(({ step }) => step.keepsBaseline).length
  if (change && keepers === 0) {
    return yield* new CurbcutError({
      message: `--${change}-baseline needs a baseline, and the recipe names none. Add the step "- baseline: curbcut-baseline.json" after its checks.`,
    })
  }
  const transcribers = stepsOf(recipe, "check").filter(({ step, options }) => step.keepsTranscripts?.(options)).length
  if (updatesTranscripts && transcribers === 0) {
    return yield* new CurbcutError({
      message:
        '--update-transcripts needs snapshots, and the recipe asks for none. Give its step that option: "- screen-reader: { snapshots: {} }".',
    })
  }
  if (transcribers > 1) return yield* new CurbcutError({ message: "More than one step keeps snapshots. Keep one." })
  if (keepers > 1) return yield* new CurbcutError({ message: "The recipe names more than one baseline. Keep one." })
  const given = yield* Effect.forEach(judges, (planned) =>
    Effect.map(prepare(planned, change, recipe.limits.stepTimeout), (each) => ({ planned, ...each })),
  )
  return {
    change,
    updatesTranscripts,
    selectors: [...new Set(given.flatMap(({ selectors = [] }) => selectors))],
    revisits: given.flatMap(({ planned, revisit }) => (revisit ? [{ planned, revisit }] : [])),
  }
})
