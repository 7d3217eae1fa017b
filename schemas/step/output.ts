import type { Results } from "../results.ts"
import type { StepContext, StepOf } from "./base.ts"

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

export interface Post {
  readonly url: URL
  readonly body: string
  /** Is asked anew for each try. */
  readonly headers: () => Readonly<Record<string, string>>
}

/** One value, as JSON, that is kept from run to run. */
export interface Memory {
  readonly recall: () => unknown
  readonly keep: (value: unknown) => Promise<void>
}

export interface MessageContext {
  readonly results: Results
  /**
   * A POST by the machine's proxy, which retries passing faults, honours `Retry-After` and follows no redirect. Unless
   * the answer is a 2xx, it rejects with a clause that gives the cause and not the address.
   */
  readonly post: (post: Post, signal: AbortSignal) => Promise<void>
  /** The step's memory of this recipe's name and site, under a key. It is encrypted by that key, so it is as secret as the key is. */
  readonly memory: (key: string) => Memory
}

export interface OutputContext extends ReporterContext, MessageContext {
  readonly reporters: ReadonlyMap<string, Reporter>
  /** Writes a file inside the output folder, whole or not at all. */
  readonly write: (file: string, content: string | Uint8Array) => Promise<void>
}

export interface OutputStep<Options = unknown> extends StepOf<"output", Options, OutputContext, void> {
  /** The options whose values are secrets, even where the recipe writes them out. */
  readonly secrets?: ReadonlyArray<string>
  /** Runs when a run ends in an error with no results, as when `serve` fails. It gets empty ones, with that `error`. */
  unfinished?(options: Options, context: MessageContext & StepContext): void | Promise<void>
}
