import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { counted, numeral } from "../../schemas/count.ts"
import { oneLine } from "../../schemas/terminal-text.ts"
import type { Progress, RunSettings } from "../run/request.ts"
import { wantsLog, writeEntry } from "../telemetry/log.ts"

export type Watcher = Required<Pick<RunSettings, "onProgress" | "onNotice">>

const BAR_CELLS = 20
const MILLISECONDS_A_LOG_LINE = 10_000
const CLEAR_LINE = "\r\u001B[2K"

function counts({ done, total, troubled }: Progress): string {
  return `${numeral(done)} of ${counted(total, "visit")}${troubled > 0 ? `, ${numeral(troubled)} failed or partial` : ""}`
}

/** One line, shorter than `columns`: a line that wraps cannot be redrawn. */
export function progressBar(progress: Progress, columns: number): string {
  const filled = Math.floor((BAR_CELLS * progress.done) / Math.max(progress.total, progress.done, 1))
  const bar = "█".repeat(filled).padEnd(BAR_CELLS, "░")
  const page = URL.parse(progress.url ?? "")
  return `${bar} ${counts(progress)}  ${page ? page.pathname + page.search : ""}`.slice(0, columns - 1)
}

function onTerminal(stream: NodeJS.WriteStream): Watcher {
  let bar = ""
  return {
    onProgress(progress) {
      bar = progressBar(progress, stream.columns || 80)
      stream.write(CLEAR_LINE + bar)
    },
    onNotice: (message) => void stream.write(`${CLEAR_LINE}${oneLine(message)}\n${bar}`),
  }
}

/** `flush` writes the latest count, unless it is the last line already. Without it, a log would stop at "1 of 40". */
function inLog(stream: NodeJS.WriteStream): Watcher & { readonly flush: () => void } {
  let due = 0
  let latest = ""
  let written = ""
  function flush(): void {
    if (latest !== written) stream.write(latest)
    written = latest
  }
  return {
    flush,
    onProgress(progress) {
      if (progress.done === 0) return
      latest = `Finished ${counts(progress)}.\n`
      if (performance.now() < due) return
      due = performance.now() + MILLISECONDS_A_LOG_LINE
      flush()
    },
    onNotice: (message) => void stream.write(`Note: ${oneLine(message)}\n`),
  }
}

/** Each visit has an entry of its own. */
const AS_ENTRIES: Watcher = { onProgress() {}, onNotice: (message) => writeEntry({ event: "run.notice", message }) }

/** Shows a run's progress on standard error until the scope closes: a bar on a terminal, else a line now and then. */
export const showProgress: Effect.Effect<Watcher, never, Scope.Scope> = Effect.gen(function* () {
  const { stderr, env } = process
  if (wantsLog()) return AS_ENTRIES
  if (!stderr.isTTY || env["CI"] || env["TERM"] === "dumb") {
    const { flush, ...watcher } = inLog(stderr)
    yield* Effect.addFinalizer(() => Effect.sync(flush))
    return watcher
  }
  yield* Effect.addFinalizer(() => Effect.sync(() => stderr.write(CLEAR_LINE)))
  return onTerminal(stderr)
})
