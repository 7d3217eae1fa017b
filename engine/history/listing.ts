import * as Effect from "effect/Effect"
import type { RunSummary } from "../../schemas/results.ts"
import type { CurbcutError } from "../errors.ts"
import { isGoing } from "../run/owner.ts"
import { loadRuns, type RunRow } from "../store/history.ts"
import { hasStore } from "../store/location.ts"
import { withStore, type Query, type Store } from "../store/store.ts"

type Unfinished = Pick<RunSummary, "id" | "startedAt" | "note"> & { readonly status: "running" | "unfinished" }

export type ListedRun = (RunSummary | Unfinished) & { readonly name: string }

export const isFinished = (run: ListedRun): run is ListedRun & RunSummary =>
  run.status !== "running" && run.status !== "unfinished"

function listed({ id, name, startedAt, note, summary, ...owning }: RunRow): ListedRun {
  if (summary) return { name, ...summary }
  return { name, id, startedAt, note, status: isGoing(owning) ? "running" : "unfinished" }
}

/** The newest first. */
export const listedRuns: Query<Array<ListedRun>> = Effect.map(loadRuns, (rows) => rows.map(listed))

/** Works on the store in `folder` if there is one. Looking at the history never makes one. */
export const ifStored = <A, E>(
  folder: string,
  effect: Effect.Effect<A, E, Store>,
  otherwise: Effect.Effect<A, E>,
): Effect.Effect<A, E | CurbcutError> =>
  Effect.suspend(() => (hasStore(folder) ? withStore(folder)(effect) : otherwise))

export const listRuns = (folder: string, name?: string): Effect.Effect<Array<ListedRun>, CurbcutError> =>
  ifStored(folder, listedRuns, Effect.succeed([])).pipe(
    Effect.map((runs) => runs.filter((run) => name === undefined || run.name === name)),
  )
