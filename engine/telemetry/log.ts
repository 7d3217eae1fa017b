import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

export interface LogEntry {
  readonly level?: "info" | "warn" | "error"
  /** What happened, for programs: such as `visit.finished`. */
  readonly event: string
  /** The same for people. */
  readonly message: string
  readonly [field: string]: string | number | undefined
}

/** JSON escapes the C0 controls alone, and a terminal acts on these too. */
const CONTROLS = /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g

/** One line of JSON on standard error. */
export function writeEntry({ level = "info", ...fields }: LogEntry): void {
  const line = JSON.stringify({ time: new Date().toISOString(), level, ...fields })
  process.stderr.write(
    `${line.replace(CONTROLS, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`,
  )
}

export const wantsLog = (): boolean => process.env["CURBCUT_LOG"] === "json"

/**
 * Where entries go. It is not Effect's logger, to which libraries write the causes of their faults: those may quote
 * anything, and every entry here has had its secrets taken out.
 */
export const Log = Context.Reference<(entry: LogEntry) => void>("curbcut/Log", {
  defaultValue: () => (wantsLog() ? writeEntry : () => {}),
})

export const log = (entry: LogEntry): Effect.Effect<void> => Log.useSync((write) => write(entry))
