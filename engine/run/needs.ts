import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Needs, SetUpContext } from "../../schemas/step.ts"
import { findBrowser } from "../browser/find.ts"
import type { BrowserWindow } from "../browser/launch.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { CurbcutError } from "../errors.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import { Run } from "./current.ts"

type CleanUp = Parameters<SetUpContext["defer"]>[0]

const CLEAN_UP_DEADLINE = "1 minute"

export const needsOf = ({ step, options }: PlannedStep): Needs => (step.kind === "check" && step.needs?.(options)) || {}

/** What the recipe's checks need between them. */
export function needsOfAll(recipe: Recipe): Required<Needs> {
  const each = recipe.steps.map(needsOf)
  return {
    window: each.some(({ window }) => window),
    isAlone: each.some(({ isAlone }) => isAlone),
    extraTime: each.reduce((sum, { extraTime = 0 }) => sum + extraTime, 0),
  }
}

/** Last first. One that fails or hangs does not keep the others from their turn. */
const cleanUpAll = Effect.fnUntraced(function* (cleanUps: Array<CleanUp>) {
  while (cleanUps.length > 0) {
    const cleanUp = cleanUps.pop() as CleanUp
    yield* Effect.tryPromise(async () => cleanUp()).pipe(
      Effect.interruptible,
      Effect.timeout(CLEAN_UP_DEADLINE),
      Effect.ignore,
    )
  }
})

/** Sets the checks up, until the scope closes. Gives the window that the browser must have, if any check needs one. */
export const setUpChecks: Effect.Effect<BrowserWindow | undefined, CurbcutError, Run | Scope.Scope> = Effect.gen(
  function* () {
    const { recipe } = yield* Run
    const { window } = needsOfAll(recipe)
    if (window) yield* findBrowser({ headed: true })
    const cleanUps: Array<CleanUp> = []
    const defer = (cleanUp: CleanUp): void => void cleanUps.push(cleanUp)
    yield* Effect.addFinalizer(() => cleanUpAll(cleanUps))
    const env: Record<string, string> = {}
    for (const check of stepsOf(recipe, "check").filter(({ step }) => step.setUp !== undefined)) {
      const setUp = yield* callStep(check, (context) => check.step.setUp?.(check.options, { ...context, defer }), {
        answer: Answers.SetUp,
      }).pipe(Effect.mapError(({ message }) => new CurbcutError({ message })))
      Object.assign(env, setUp?.env)
    }
    return window ? { env } : undefined
  },
)
