import path from "node:path"
import * as Effect from "effect/Effect"
import { messageOf } from "../errors.ts"
import { shortPath } from "../paths.ts"
import type { StoredRun } from "../store/runs.ts"
import type { Inputs } from "./command.ts"
import { listFlag, out, textFlag, toggle } from "./flags.ts"
import { tell } from "./terminal.ts"

export const showFlag = toggle("show", "Open the HTML report in the default browser")

/** The flags that `run` and `scan` share, for what becomes of the results. */
export const reportInputs = {
  out,
  report: listFlag("report", "FORMAT", "Also write these reports, such as sarif,markdown"),
  show: showFlag,
  note: textFlag("note", "TEXT", "Label the run in the history"),
}

export const formatsOf = (named: ReadonlyArray<string>, show: boolean): ReadonlyArray<string> =>
  show ? [...named, "html"] : named

/** What `startRun` takes of those flags. */
export const outputsOf = (inputs: Inputs<typeof reportInputs>): Pick<StoredRun, "out" | "note" | "formats"> => ({
  out: path.resolve(inputs.out),
  note: inputs.note,
  formats: formatsOf(inputs.report, inputs.show),
})

/** A machine with no browser is no fault of the command's, so the exit code stays as it is. */
export const openInBrowser = (target: string, name: string): Effect.Effect<void> =>
  Effect.tryPromise({ try: async () => (await import("open")).default(target), catch: messageOf }).pipe(
    Effect.asVoid,
    Effect.catch((cause) => tell(`Could not start a browser (${cause}). Open ${name} yourself.`)),
  )

export function showReport(files: ReadonlyArray<string>): Effect.Effect<void> {
  const file = files.find((each) => path.basename(each) === "report.html")
  return file === undefined ? Effect.void : openInBrowser(file, shortPath(file))
}
