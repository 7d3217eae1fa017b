import path from "node:path"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { exitCode } from "../../schemas/exit-code.ts"
import { shortPath } from "../paths.ts"
import type { Finished, Progress, RunSettings } from "../run/request.ts"
import type * as Run from "../run/run.ts"
import { STATE_FOLDER } from "../store/location.ts"
import type { Failure } from "./command.ts"
import { showProgress } from "./progress.ts"
import { showReport } from "./reports.ts"
import { exitWith, layout, print, printJson, printStyled, tell } from "./terminal.ts"
import { Wiring, type Detail } from "./wiring.ts"

type Start = (engine: typeof Run, settings: RunSettings) => Effect.Effect<Finished, Failure>

interface Presentation {
  readonly json: boolean
  readonly everyDefect?: boolean
  readonly show?: boolean
}

const STOPPED = 'Stopped. "curbcut resume" continues the run from its last checkpoint.'
const STOPPED_EARLY = "Stopped before any page was visited. Run the same command to start again."

/** Loaded on demand, so that the commands that audit nothing start quickly. */
export const loadEngine: Effect.Effect<typeof Run> = Effect.promise(() => import("../run/run.ts"))

const watch = Effect.fnUntraced(function* (start: Start) {
  const builtIns = yield* (yield* Wiring).builtIns
  // Until its first progress a run may not be stored, and "resume" would then continue an older one.
  let hasBegun = false
  yield* Effect.addFinalizer((exit) =>
    Exit.hasInterrupts(exit) ? tell(hasBegun ? STOPPED : STOPPED_EARLY) : Effect.void,
  )
  const watcher = yield* showProgress
  function onProgress(progress: Progress): void {
    hasBegun = true
    watcher.onProgress(progress)
  }
  const settings = { builtIns, stateFolder: path.resolve(STATE_FOLDER), ...watcher, onProgress }
  return yield* start(yield* loadEngine, settings)
}, Effect.scoped)

export const printSummary: (finished: Finished, detail: Detail) => Effect.Effect<void, never, Wiring> =
  Effect.fnUntraced(function* ({ results, files }, detail) {
    const summary = yield* (yield* Wiring).renderSummary(results, { ...layout(), ...detail })
    yield* printStyled(summary.trimEnd())
    if (files.length > 0)
      yield* print(["", "Files written:", ...files.map((file) => `  ${shortPath(file)}`)].join("\n"))
  })

/** What every command that audits does around its run: progress, the summary or JSON, and the exit code. */
export const audit: (start: Start, presentation: Presentation) => Effect.Effect<void, Failure, Wiring> =
  Effect.fnUntraced(function* (start, { json, everyDefect = false, show = false }) {
    const finished = yield* watch(start)
    yield* json ? printJson(finished.results) : printSummary(finished, { everyDefect })
    if (finished.results.error !== undefined) yield* tell(finished.results.error)
    if (show) yield* showReport(finished.files)
    yield* exitWith(exitCode(finished.results))
  })
