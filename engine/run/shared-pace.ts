import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { SharedPace } from "../network/pace.ts"
import { holdTurns, takeTurn } from "../store/paces.ts"
import type { Store } from "../store/store.ts"

/** In milliseconds. Without it, the process that is nearest to the database would win every turn. */
const JITTER = 10

/** One pace for all the processes of a run, kept in the store. */
export const sharedPace = Effect.fnUntraced(function* (
  run: string,
): Effect.fn.Return<SharedPace, never, Store | Scope.Scope> {
  const runPromise = yield* FiberSet.makeRuntimePromise<Store>()
  // One page of this process asks at a time.
  const line = yield* Semaphore.make(1)
  const turn = Effect.fnUntraced(function* (gap: number) {
    for (let wait = yield* takeTurn(run, gap); wait > 0; wait = yield* takeTurn(run, gap))
      yield* Effect.sleep(wait + Math.random() * JITTER)
  })
  return {
    turn: (gap, signal) => runPromise(line.withPermit(turn(gap)), { signal }),
    // A store that has broken is reported by the visit's own commit.
    hold: (wait) => void runPromise(holdTurns(run, wait)).catch(() => {}),
  }
})
