import type { Problem } from "../../schemas/problem.ts"
import type { Results } from "../../schemas/results.ts"

// Each has a `_tag`, so that `Effect.catchTag` tells them apart.

/** The recipe is not valid, so nothing was run. `message` has every problem, as the command line prints them. */
export class RecipeError extends Error {
  readonly _tag = "RecipeError"
  override readonly name = "RecipeError"
  readonly problems: ReadonlyArray<Problem>

  constructor(message: string, problems: ReadonlyArray<Problem>) {
    super(message)
    this.problems = problems
  }
}

/** The run could not be done. */
export class CurbcutError extends Error {
  readonly _tag = "CurbcutError"
  override readonly name = "CurbcutError"
  /** What had been found by then, if the run got that far. */
  readonly results: Results | undefined

  constructor(message: string, results?: Results) {
    super(message)
    this.results = results
  }
}
