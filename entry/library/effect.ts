// `import ... from "curbcut/effect"`. The build leaves `effect` out, so this is the caller's own copy, of any version
// that package.json names. The engine's copy stays in the run's process.
import * as Effect from "effect/Effect"
import { CurbcutError, RecipeError } from "./errors.ts"
import type { Finished, RecipeInput, RunOptions } from "./options.ts"
import { run as runAsPromise } from "./run.ts"

export { CurbcutError, RecipeError }

const failureOf = (thrown: unknown): Effect.Effect<never, RecipeError | CurbcutError> =>
  thrown instanceof RecipeError || thrown instanceof CurbcutError ? Effect.fail(thrown) : Effect.die(thrown)

/** Runs a recipe as `curbcut run` does. Interruption stops the run, and ends once the browser has closed. */
export function run(
  recipe: RecipeInput,
  options: Omit<RunOptions, "signal"> = {},
): Effect.Effect<Finished, RecipeError | CurbcutError> {
  const start = Effect.sync(() => {
    const stopping = new AbortController()
    return { stopping, ended: Promise.allSettled([runAsPromise(recipe, { ...options, signal: stopping.signal })]) }
  })
  return Effect.acquireUseRelease(
    start,
    ({ ended }) =>
      Effect.flatMap(
        Effect.promise(() => ended),
        ([end]) => (end.status === "fulfilled" ? Effect.succeed(end.value) : failureOf(end.reason)),
      ),
    ({ stopping, ended }) =>
      Effect.promise(async () => {
        stopping.abort()
        await ended
      }),
  )
}
