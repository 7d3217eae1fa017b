import { spawn } from "node:child_process"
import { once } from "node:events"
import path from "node:path"
import * as Effect from "effect/Effect"
import { EXIT } from "../../schemas/exit-code.ts"
import { messageOf } from "../errors.ts"
import type { Job } from "./scheduler.ts"

/** The folder under `out` for a recipe's latest reports: its path from the working folder, without the extension. */
function folderOf(file: string, out: string): string {
  const { dir, name } = path.parse(path.relative(process.cwd(), file))
  return path.join(out, ...dir.split(path.sep).map((part) => (part === ".." ? "_" : part.replace(":", ""))), name)
}

interface Places {
  readonly out: string
  /** A PostgreSQL address. It reaches the run by its environment, which other users cannot read. */
  readonly store: string | undefined
}

function start(
  job: Job,
  { out, store }: Places,
): { readonly ended: Promise<number | undefined>; readonly stop: () => boolean } {
  const words =
    "resume" in job
      ? ["resume", "--run", job.resume]
      : ["run", job.file, "--out", folderOf(job.file, out), "--note", job.note]
  // In a group of its own, so that Ctrl-C reaches it through the scheduler alone, which then knows why it ended.
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1, 2), ...words], {
    stdio: ["ignore", "inherit", "inherit"],
    env: { ...process.env, CURBCUT_STORE: store },
    detached: process.platform !== "win32",
  })
  const ended = once(child, "exit").then(
    ([code]) => (code as number | null) ?? undefined,
    (error: unknown) => {
      console.error(`The run could not be started: ${messageOf(error)}`)
      return EXIT.error
    },
  )
  return { ended, stop: () => child.kill("SIGTERM") }
}

/** Each run is a process of its own: it loads today's plugins, and neither its crash nor its memory stays behind. */
export const launchInto =
  (places: Places) =>
  (job: Job): Effect.Effect<number | undefined> =>
    Effect.acquireUseRelease(
      Effect.sync(() => start(job, places)),
      ({ ended }) => Effect.promise(() => ended),
      ({ ended, stop }) =>
        Effect.andThen(
          Effect.sync(stop),
          Effect.promise(() => ended),
        ),
    )
