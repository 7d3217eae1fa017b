import type { Results } from "../results.ts"
import type { StepOf } from "./base.ts"

// output: what is written?

export interface ReporterContext {
  /** The bytes of a `file` that the results name, such as a screenshot. */
  readonly evidence: (file: string) => Uint8Array | undefined
  /** The bytes of a file as it is now, by a path like `run.recipe`: relative to the repository's root. */
  readonly source?: (file: string) => Uint8Array | undefined
}

export interface Reporter {
  readonly name: string
  readonly description: string
  /** Its file's name in the output folder. */
  readonly file: string
  render(results: Results, context: ReporterContext): string | Uint8Array | Promise<string | Uint8Array>
}

export interface OutputContext extends ReporterContext {
  readonly results: Results
  readonly reporters: ReadonlyMap<string, Reporter>
  /** Writes a file inside the output folder, whole or not at all. */
  readonly write: (file: string, content: string | Uint8Array) => Promise<void>
}

export type OutputStep<Options = unknown> = StepOf<"output", Options, OutputContext, void>
