import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { LOADED } from "../../schemas/vocabulary.ts"
import type { CurbcutError } from "../errors.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { redact } from "../secrets/redact.ts"
import { saveEvidence, saveFile } from "../store/evidence.ts"
import { transaction } from "../store/store.ts"
import { countVisits, hasQueued, isQueued, queueOf, saveVisit } from "../store/visits.ts"
import { withBlocks } from "../visit/blocked.ts"
import { visitJourney } from "../visit/journey.ts"
import { headingOf, VisitLog } from "../visit/log.ts"
import { visitOpening } from "../visit/opening.ts"
import { visitPage } from "../visit/page.ts"
import type { Task, Visited } from "../visit/task.ts"
import { Run } from "./current.ts"
import { needsOfAll } from "./needs.ts"
import type { RunSettings } from "./request.ts"
import { queueNextRound } from "./rounds.ts"

/** A task that was in flight each of the times that the process died is taken for the cause. */
const MOST_STARTS = 6
/** Counting takes longer as a run grows, so progress is told at most this often, in milliseconds. */
const PROGRESS_INTERVAL = 100
/** On a full disk the queue tries for minutes to hand a task back, and cannot be interrupted. `resume` does that too. */
const TIME_TO_STOP = "5 seconds"

function givenUp(task: Task): Visited {
  const log = new VisitLog()
  log.unreached(headingOf(task, task.opening?.name ?? LOADED), {
    reason: `The run died ${MOST_STARTS} times during this visit.`,
  })
  return log.close()
}

const visit = Effect.fnUntraced(function* (task: Task) {
  const { recipe } = yield* Run
  const journey = task.journey === undefined ? undefined : stepsOf(recipe, "journey")[task.journey]
  if (journey) return yield* visitJourney(task, journey)
  return yield* task.opening ? visitOpening(task, task.explorer ?? 0, task.opening) : visitPage(task)
})

/** The checkpoint: a visit's outcome and the round that it may end, in one transaction. False once nothing is left. */
const commit = Effect.fnUntraced(
  function* (task: Task, visited: Visited) {
    const { id } = yield* Run
    yield* saveVisit(id, task.id, visited)
    for (const { defect, evidence } of visited.exhibits) yield* saveEvidence(id, defect, evidence)
    for (const { name, bytes } of [...visited.files, ...visited.exhibits.flatMap(({ files }) => files)])
      yield* saveFile(id, name, bytes)
    return (yield* hasQueued(id)) || (yield* queueNextRound())
  },
  transaction,
  Effect.uninterruptible,
)

/** Does the run's visits, a bounded number at a time, until none is left. */
export const work = Effect.fnUntraced(function* ({ onProgress }: Pick<RunSettings, "onProgress">) {
  const { id, recipe, site, secrets } = yield* Run
  if (!(yield* hasQueued(id))) return
  const queue = yield* queueOf(id)
  const drained = yield* Deferred.make<void, CurbcutError>()
  let toldAt = -Infinity

  const tell = Effect.fnUntraced(function* (url?: string) {
    toldAt = performance.now()
    if (onProgress) onProgress({ ...(yield* countVisits(id)), url })
  })

  const handle = Effect.fnUntraced(function* (task: Task, { attempts }: { readonly attempts: number }) {
    if (!(yield* isQueued(id, task.id))) return true
    const visited = attempts > MOST_STARTS ? givenUp(task) : yield* withBlocks(visit(task))
    const hasMore = yield* commit(task, redact(secrets, visited))
    if (!hasMore || performance.now() - toldAt > PROGRESS_INTERVAL)
      yield* tell(secrets.seal(site.urlOf(task.address).href))
    return hasMore
  })

  const worker = queue
    .take((task, taken) => Effect.onError(handle(task, taken), (cause) => Deferred.failCause(drained, cause)))
    .pipe(
      Effect.catchTag("PersistedQueueError", Effect.die),
      Effect.repeat({ while: (hasMore) => hasMore }),
      Effect.asVoid,
      Deferred.into(drained),
    )
  yield* tell()
  const slots = needsOfAll(recipe).isAlone ? 1 : recipe.limits.concurrency
  yield* Effect.acquireRelease(Effect.replicateEffect(Effect.forkDetach(worker), slots), (workers) =>
    Fiber.interruptAll(workers).pipe(Effect.interruptible, Effect.timeoutOption(TIME_TO_STOP)),
  )
  yield* Deferred.await(drained)
}, Effect.scoped)
