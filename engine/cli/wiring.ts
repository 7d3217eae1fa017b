import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Page } from "playwright"
import type { Answers } from "../../schemas/answer.ts"
import type { Comparison } from "../../schemas/compare.ts"
import type { Reader, ReaderContext, Spoken, VirtualReader } from "../../schemas/reader.ts"
import type { Direction, Walk } from "../../schemas/reading.ts"
import type { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import type { CurbcutError } from "../errors.ts"
import type { Layout } from "./terminal.ts"

/** What a summary lists. */
export interface Detail {
  readonly everyDefect: boolean
  /** Known and waived violations. */
  readonly accepted?: boolean
  readonly reviews?: boolean
  readonly passed?: boolean
}

export interface Readers {
  virtual(context: ReaderContext): Promise<VirtualReader>
  /** Without a name, the platform's own. The run's recipe must have the `live-reader` step. */
  live(name: string | undefined, context: { readonly page: Page; readonly signal: AbortSignal }): Promise<Reader>
  /** From one end of the page, until the other, `most` phrases or a trap. */
  walkLive(reader: Pick<Reader, "name" | "begin" | "move">, direction: Direction, most: number): Promise<Walk<Spoken>>
}

export interface DashboardSettings {
  readonly builtIns: Effect.Effect<Plugin>
  /** The working folder, where recipes are found and saved. */
  readonly folder: string
  readonly stateFolder: string
  /** A PostgreSQL database, in place of the state folder's store. */
  readonly store: string | undefined
  readonly cacheFolder: string | undefined
  readonly out: string
  /** By default, a free one. */
  readonly port: number | undefined
  /** `invitation` leads to `address` once. */
  readonly onReady: (addresses: Readonly<Record<"address" | "invitation", string>>) => Effect.Effect<void>
}

/** What the entry point hands the commands, since the engine imports no step or reporter. Each loads when first used. */
export class Wiring extends Context.Service<
  Wiring,
  {
    readonly builtIns: Effect.Effect<Plugin>
    readonly readers: Readers
    /** What an assistant is told of results. */
    readonly answers: Effect.Effect<Answers>
    serveDashboard(settings: DashboardSettings): Effect.Effect<never, CurbcutError>
    renderSummary(results: Results, options: Layout & Detail): Effect.Effect<string>
    renderComparison(compared: Comparison & Record<"before" | "after", Results>, layout: Layout): Effect.Effect<string>
  }
>()("curbcut/Wiring") {}
