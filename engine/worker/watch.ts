import * as Effect from "effect/Effect"
import { HEARTBEAT } from "../store/lease.ts"
import { workersOf } from "../store/sharing.ts"
import type { Query } from "../store/store.ts"

/** In heartbeats: long enough for a worker that is waiting to have joined. */
const GRACE = 6
const NO_WORKER = 'No worker is at work on the run, so it waits. Start one with "curbcut worker --store ADDRESS".'

/** Tells the submitter of each refusal, and, if it needs workers, of each time that it has none. */
export const watchWorkers = (run: string, needsWorkers: boolean, tell: (message: string) => void): Query<never> =>
  Effect.suspend(() => {
    const told = new Set<string>()
    let alone = 0
    return Effect.gen(function* () {
      const workers = yield* workersOf(run)
      for (const { worker, refusal } of workers) {
        if (refusal === null || told.has(refusal)) continue
        told.add(refusal)
        tell(`The worker ${worker} refuses the run. ${refusal}`)
      }
      alone = workers.some(({ refusal }) => refusal === null) ? 0 : alone + 1
      if (needsWorkers && alone === GRACE) tell(NO_WORKER)
    }).pipe(Effect.delay(HEARTBEAT), Effect.forever)
  })
