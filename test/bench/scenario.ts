export interface Settings {
  readonly rounds: number
  /** Replaces the scenario's own number of pages. */
  readonly pages: number | undefined
  /** The executable that every side uses. */
  readonly browser: string
  /** Pages at a time, on every side. */
  readonly concurrency: number
  /** Empty, and removed after the scenario. */
  readonly folder: string
}

/** To add one, make a file under `scenarios/` and list it in `run.ts`. */
export interface Scenario {
  readonly name: string
  readonly description: string
  /** Prints its figures. Gives, each as a sentence, the faults that make them void. */
  run(settings: Settings): Promise<ReadonlyArray<string>>
}
