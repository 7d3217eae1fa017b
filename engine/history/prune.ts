import * as Effect from "effect/Effect"
import type { CurbcutError } from "../errors.ts"
import { deleteRun, shrinkStore } from "../store/history.ts"
import { transaction } from "../store/store.ts"
import { ifStored, isFinished, listedRuns, type ListedRun } from "./listing.ts"

/** A run goes only if it is past every bound that is given. */
export interface Bounds {
  /** The finished runs to keep of each name. An unfinished one takes no place, so it never pushes a result out. */
  readonly keep?: number
  /** ISO 8601. */
  readonly startedBefore?: string
  readonly name?: string
}

/** `runs` come newest first. */
export function surplusOf(runs: ReadonlyArray<ListedRun>, { keep = 0, startedBefore, name }: Bounds): Array<ListedRun> {
  const finishedOf = new Map<string, number>()
  return runs.filter((run) => {
    const newer = finishedOf.get(run.name) ?? 0
    if (isFinished(run)) finishedOf.set(run.name, newer + 1)
    if (run.status === "running" || (name !== undefined && run.name !== name)) return false
    return newer >= keep && (startedBefore === undefined || run.startedAt < startedBefore)
  })
}

/** Deletes the runs that are past the bounds, with their evidence, and gives them. */
export function pruneRuns(
  folder: string,
  bounds: Bounds,
  dryRun: boolean,
): Effect.Effect<Array<ListedRun>, CurbcutError> {
  const choose = Effect.map(listedRuns, (runs) => surplusOf(runs, bounds))
  // In one transaction, so that `resume` cannot take a run between the choice and the deletion.
  const prune = choose.pipe(
    Effect.tap((surplus) => Effect.forEach(surplus, ({ id }) => deleteRun(id))),
    transaction,
    Effect.tap((surplus) => (surplus.length > 0 ? shrinkStore : Effect.void)),
  )
  return ifStored(folder, dryRun ? choose : prune, Effect.succeed([]))
}
