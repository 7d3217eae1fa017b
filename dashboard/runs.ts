import * as Effect from "effect/Effect"
import { listedRuns, type ListedRun } from "../engine/history/listing.ts"
import type { RecipeSource } from "../engine/recipe/recipe.ts"
import { loadSource } from "../engine/store/history.ts"
import type { Store } from "../engine/store/store.ts"
import { isActive } from "./audit.ts"
import { Dashboard } from "./context.ts"

// The stored runs, as the dashboard sees them.

type Asking<A> = Effect.Effect<A, never, Dashboard | Store>

/** The newest first. The store takes a run of the asking process for one that was left, so the queue has the last word. */
export const allRuns: Asking<Array<ListedRun>> = Effect.gen(function* () {
  const { queue } = yield* Dashboard
  const going = new Set(queue.audits.filter(isActive).map(({ run }) => run))
  return (yield* listedRuns).map((run) =>
    run.status === "unfinished" && going.has(run.id) ? { ...run, status: "running" } : run,
  )
})

export const runWithId = (id: string | undefined): Asking<ListedRun | undefined> =>
  Effect.map(allRuns, (runs) => runs.find((run) => run.id === id))

/**
 * What would start the same audit again. None for a run of another folder, or one whose command held a secret. What its
 * command did besides, such as to update a baseline, is left out.
 */
export const sourceOf: (id: string) => Asking<RecipeSource | undefined> = Effect.fnUntraced(function* (id) {
  const source = yield* loadSource(id, (yield* Dashboard).stateFolder)
  if (source === undefined) return undefined
  if ("file" in source) return { file: source.file, site: source.site }
  return "site" in source.inline ? { inline: source.inline, folder: source.folder } : undefined
})
