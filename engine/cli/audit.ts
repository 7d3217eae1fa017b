import path from "node:path"
import * as Effect from "effect/Effect"
import { exitCode } from "../../schemas/exit-code.ts"
import type { Finished, RunSettings } from "../run/request.ts"
import type * as Run from "../run/run.ts"
import type { Failure } from "./command.ts"
import { showProgress } from "./progress.ts"
import { exitWith, print, printJson, printStyled, shortPath, tell, wantsColor } from "./terminal.ts"
import { Wiring } from "./wiring.ts"

type Start = (engine: typeof Run, settings: RunSettings) => Effect.Effect<Finished, Failure>

interface Presentation {
  readonly json: boolean
  readonly everyDefect?: boolean
}

export const STATE_FOLDER = ".curbcut"
const WIDTH_OF_A_LOG = 120

/** Loaded on demand, so that the commands that audit nothing start quickly. */
export const loadEngine: Effect.Effect<typeof Run> = Effect.promise(() => import("../run/run.ts"))

const watch = Effect.fnUntraced(function* (start: Start) {
  const builtIns = yield* (yield* Wiring).builtIns
  const watcher = yield* showProgress
  return yield* start(yield* loadEngine, { builtIns, stateFolder: path.resolve(STATE_FOLDER), ...watcher })
}, Effect.scoped)

const printSummary = Effect.fnUntraced(function* ({ results, files }: Finished, everyDefect: boolean) {
  const options = { color: wantsColor(), width: process.stdout.columns || WIDTH_OF_A_LOG, everyDefect }
  const summary = yield* (yield* Wiring).renderSummary(results, options)
  yield* printStyled(summary.trimEnd())
  yield* print(["", "Files written:", ...files.map((file) => `  ${shortPath(file)}`)].join("\n"))
})

/** What every command that audits does around its run: progress, the summary or JSON, and the exit code. */
export const audit: (start: Start, presentation: Presentation) => Effect.Effect<void, Failure, Wiring> =
  Effect.fnUntraced(function* (start, { json, everyDefect = false }) {
    const finished = yield* watch(start).pipe(
      Effect.onInterrupt(() => tell('Stopped. "curbcut resume" continues the run from its last checkpoint.')),
    )
    yield* json ? printJson(finished.results) : printSummary(finished, everyDefect)
    if (finished.results.error !== undefined) yield* tell(finished.results.error)
    yield* exitWith(exitCode(finished.results))
  })
