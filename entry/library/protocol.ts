import type { Problem } from "../../schemas/problem.ts"
import type { Progress } from "../../schemas/progress.ts"
import type { Finished, Flags, RecipeData } from "./options.ts"

// What the library and the process that it starts for a run say to each other, as JSON.

export interface Request extends Flags {
  /** A file's path, or the recipe itself. */
  readonly recipe: string | RecipeData
}

export type Ending =
  | { readonly finished: Pick<Finished, "results" | "files"> }
  | { readonly failure: string; readonly problems?: ReadonlyArray<Problem> }

export type Reply = { readonly progress: Progress } | { readonly notice: string } | Ending
