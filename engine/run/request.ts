import type { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import type { Attendant } from "../visit/seat.ts"

// What a command gives the engine, and what it gets back.

export interface Progress {
  /** Visits finished, in this process or before a resume. */
  readonly done: number
  /** Visits finished or expected. It grows as a crawl finds pages. */
  readonly total: number
  /** Of the finished visits, those with a failed or partial view. */
  readonly troubled: number
  /** The address of the visit that finished last. */
  readonly url?: string
}

export interface RunSettings {
  readonly builtIns: Plugin
  /** Holds the store: `.curbcut` in the working folder. It is made if need be. */
  readonly stateFolder: string
  /** The address of a PostgreSQL database, which then holds the store, and through which workers can help. */
  readonly store?: string | undefined
  /** Leaves all visits to workers. For a resumed run, the default is as it was started. */
  readonly noWork?: boolean | undefined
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
