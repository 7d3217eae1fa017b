import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { deleteRun } from "../store/history.ts"
import { HEARTBEAT } from "../store/lease.ts"
import { touchRun } from "../store/runs.ts"
import { isSharedStore, transaction } from "../store/store.ts"
import { Run } from "./current.ts"
import { ownerOf } from "./owner.ts"
import type { RunSettings } from "./request.ts"
import type { Listing } from "./sources.ts"

// What a run does besides on a store that workers can reach.

const submitting = Effect.promise(() => import("../worker/submit.ts"))

const cannotLeave = (obstacle: string): CurbcutError =>
  new CurbcutError({ message: `--no-work cannot leave this run to workers. ${obstacle}` })

/** Refuses at once what only this process could audit. */
export const checkNoWork = Effect.fnUntraced(function* (recipe: Recipe, { store }: Pick<RunSettings, "store">) {
  const obstacle =
    store === undefined
      ? "They need a PostgreSQL store. Give --store postgres://…, or set CURBCUT_STORE."
      : (yield* submitting).obstacleIn(recipe)
  if (obstacle !== undefined) return yield* cannotLeave(obstacle)
})

/** Tells other machines that the run's process is alive, until the scope closes. */
export const keepAlive = Effect.fnUntraced(function* (id: string) {
  if (!(yield* isSharedStore)) return
  yield* Effect.forkScoped(Effect.forever(Effect.delay(touchRun(id, ownerOf(process.pid)), HEARTBEAT)))
})

/** Lets workers join. If the recipe cannot travel, the run is this process's alone, or with `noWork` is refused. */
export const share = Effect.fnUntraced(function* (listing: Listing, isNew: boolean, settings: RunSettings) {
  if (!(yield* isSharedStore)) return
  const { id } = yield* Run
  const { noWork = false, onNotice = () => {} } = settings
  const refusal = yield* Effect.catch((yield* submitting).submit(listing), ({ message }) => Effect.succeed(message))
  if (typeof refusal !== "string") {
    const { watchWorkers } = yield* Effect.promise(() => import("../worker/watch.ts"))
    return yield* Effect.asVoid(Effect.forkScoped(watchWorkers(id, noWork, onNotice)))
  }
  if (!noWork) return onNotice(`No worker can help with this run. ${refusal}`)
  if (isNew) yield* transaction(deleteRun(id))
  return yield* cannotLeave(refusal)
})
