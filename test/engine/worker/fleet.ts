import { afterAll, beforeAll, vi } from "vitest"
import { project } from "../../faults/runs.ts"
import { startPostgres } from "../../postgres.ts"
import { workspace } from "../../workspace.ts"

/** In seconds. A shorter one would lapse on a busy machine. */
export const SHORT_LEASE = { CURBCUT_LEASE: "3" }

export const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 25 })

/** One PostgreSQL for the tests of a file. */
export function usePostgres() {
  const postgres = {} as Awaited<ReturnType<typeof startPostgres>>
  beforeAll(async () => void Object.assign(postgres, await startPostgres()))
  afterAll(() => postgres.stop())
  return postgres
}

/** A started command, with what it has said so far. */
export function watched(started) {
  let said = ""
  started.child.stderr.on("data", (text) => (said += text))
  const entries = (event?: string) =>
    said
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((entry) => event === undefined || entry.event === event)
  return { ...started, said: () => said, entries }
}

/** A real worker process, in a folder that holds `files` and nothing of the submitter's. */
export const startWorker = (store, { flags = [], env = {}, files = {} } = {}) =>
  watched(workspace(files).start(["worker", "--store", store, ...flags], env))

export const submit = (folder: ReturnType<typeof project>, store, env = {}) =>
  watched(folder.start(["run", "curbcut.yaml", "--store", store, "--no-work", "--out", "out"], env))

/** Holds back the answers of a site until it is opened. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers<void>()
  return { passed: promise, open: resolve }
}
