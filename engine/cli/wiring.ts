import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Comparison } from "../../schemas/compare.ts"
import type { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import type { Layout } from "./terminal.ts"

/** What a summary lists. */
export interface Detail {
  readonly everyDefect: boolean
  /** Known and waived violations. */
  readonly accepted?: boolean
  readonly reviews?: boolean
  readonly passed?: boolean
}

/** What the entry point hands the commands, since the engine imports no step or reporter. Each loads when first used. */
export class Wiring extends Context.Service<
  Wiring,
  {
    readonly builtIns: Effect.Effect<Plugin>
    renderSummary(results: Results, options: Layout & Detail): Effect.Effect<string>
    renderComparison(compared: Comparison & Record<"before" | "after", Results>, layout: Layout): Effect.Effect<string>
  }
>()("curbcut/Wiring") {}
