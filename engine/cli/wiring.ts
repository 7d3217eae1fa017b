import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"

export interface SummaryOptions {
  readonly color: boolean
  readonly width: number
  readonly everyDefect: boolean
}

/** What the entry point hands the commands, since the engine imports no step or reporter. Each loads when first used. */
export class Wiring extends Context.Service<
  Wiring,
  {
    readonly builtIns: Effect.Effect<Plugin>
    renderSummary(results: Results, options: SummaryOptions): Effect.Effect<string>
  }
>()("curbcut/Wiring") {}
