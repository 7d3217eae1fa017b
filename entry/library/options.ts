import type { FromSchema } from "json-schema-to-ts"
import type { Progress } from "../../schemas/progress.ts"
import type { recipeSchema } from "../../schemas/recipe.ts"
import type { Results } from "../../schemas/results.ts"

/** A step as a recipe lists it: its name, or a map from its name to its options. */
export type StepCall = string | Readonly<Record<string, unknown>>

type Keys = FromSchema<typeof recipeSchema, { keepDefaultedPropertiesOptional: true }>

/** What a recipe's YAML would parse to. Its text is data: `${NAME}` is not expanded. */
export type RecipeData = Omit<Keys, "version" | "steps"> & {
  readonly version: 1
  readonly steps?: ReadonlyArray<StepCall>
}

/** A recipe's file, or the recipe itself. */
export type RecipeInput = string | URL | RecipeData

/** As the flags of `curbcut run`. */
export interface Flags {
  /** Takes the place of the recipe's site. */
  readonly site?: string | undefined
  /** The folder for results.json and the reports. The default is `curbcut-report`. */
  readonly out?: string | undefined
  /** Reports to write besides the recipe's, such as `sarif`. */
  readonly report?: ReadonlyArray<string> | undefined
  /** Labels the run in the history. */
  readonly note?: string | undefined
  /** A PostgreSQL database in place of `.curbcut`. The default is `CURBCUT_STORE`. */
  readonly store?: string | undefined
  /** The folder of results to reuse. The default is `.curbcut/cache`. */
  readonly cacheDir?: string | undefined
  readonly noCache?: boolean | undefined
  readonly updateBaseline?: boolean | undefined
  readonly pruneBaseline?: boolean | undefined
  readonly updateTranscripts?: boolean | undefined
}

export interface RunOptions extends Flags {
  /** The run's working folder: it holds `.curbcut`, and relative paths start there. The default is the caller's. */
  readonly cwd?: string | undefined
  /** Laid over the caller's environment, for this run alone. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
  /** Stops the run. The promise rejects with the signal's reason once the browser has closed. */
  readonly signal?: AbortSignal | undefined
  /** If it throws, the run stops, and the promise rejects with that. */
  readonly onProgress?: ((progress: Progress) => void) | undefined
  /** For what a person watching should hear at once, such as a wait that the site asked for. */
  readonly onNotice?: ((message: string) => void) | undefined
}

export interface Finished {
  /** Everything asked for was audited, and the gate passed. */
  readonly passed: boolean
  /** As the command line's: 0 passed, 2 the gate failed, 3 incomplete. */
  readonly exitCode: 0 | 2 | 3
  readonly results: Results
  /** The absolute paths of results.json and the reports. */
  readonly files: ReadonlyArray<string>
}
