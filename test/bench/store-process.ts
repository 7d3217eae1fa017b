// A worker with no browser: all that a visit asks of the store, and nothing else. It ends when the queue is empty.
import { randomBytes } from "node:crypto"
import { once } from "node:events"
import * as Effect from "effect/Effect"
import { takeTurn } from "../../engine/store/paces.ts"
import { isSharedStore, withStore } from "../../engine/store/store.ts"
import { hasQueued, isQueued, queueOf, saveVisit } from "../../engine/store/visits.ts"
import type { Task, Visited } from "../../engine/visit/task.ts"

const [location = "", run = ""] = process.argv.slice(2)
const SLOTS = 8
const RECORD_BYTES = 8000
const LINKS = 50

/** Its record is random, so PostgreSQL cannot make less of it. */
const visited: Visited = {
  record: { views: [], defects: [], versions: { filler: randomBytes(RECORD_BYTES / 2).toString("hex") } },
  leads: { links: Array.from({ length: LINKS }, (_, index) => ({ key: `/page-${index}`, address: `/page-${index}` })) },
  files: [],
  exhibits: [],
}

const handle = Effect.fnUntraced(function* ({ id }: Task) {
  if (!(yield* isQueued(run, id))) return
  if (yield* isSharedStore) yield* takeTurn(run, 0)
  yield* saveVisit(run, id, visited)
})

await Effect.gen(function* () {
  const queue = yield* queueOf(run)
  process.send!("ready")
  yield* Effect.promise(() => once(process, "message"))
  const drained = Effect.repeat(Effect.delay(hasQueued(run), 50), { while: (isLeft) => isLeft })
  yield* Effect.raceFirst(
    Effect.replicateEffect(Effect.forever(queue.take(handle)), SLOTS, { concurrency: SLOTS }),
    drained,
  )
}).pipe(withStore(location), Effect.runPromise)
process.disconnect!()
