import type { Progress } from "../../schemas/progress.ts"
import type { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import type { Recipe } from "../recipe/recipe.ts"
import type { Attendant } from "../visit/seat.ts"

// What a command gives the engine, and what it gets back.

export type { Progress }

export interface RunSettings {
  readonly builtIns: Plugin
  /** Holds the store: `.curbcut` in the working folder. It is made if need be. */
  readonly stateFolder: string
  /** The address of a PostgreSQL database, which then holds the store, and through which workers can help. */
  readonly store?: string | undefined
  /** Holds the results that later runs may reuse. Without it, none is reused or kept. */
  readonly cacheFolder?: string | undefined
  /** A new run's recipe, where the caller has loaded it from the source already, and has checked just that. */
  readonly recipe?: Recipe
  /** Narrows what the guard lets through. It is asked before a name is resolved. */
  readonly mayReach?: ((host: string, port: number) => boolean) | undefined
  /** Leaves all visits to workers. For a resumed run, the default is as it was started. */
  readonly noWork?: boolean | undefined
  /** Is given the id of a new run, which is not stored until its browser has started. */
  readonly onStart?: (id: string) => void
  readonly onProgress?: (progress: Progress) => void
  /** For what a person watching should hear at once, such as a wait that the site asked for. */
  readonly onNotice?: (message: string) => void
  /** Is given each view of a page in place of the checks, for as long as it likes. */
  readonly attendant?: Attendant
}

export interface Finished {
  readonly results: Results
  /** The absolute paths of results.json and the reports. */
  readonly files: ReadonlyArray<string>
}
