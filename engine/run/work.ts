import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { LOADED } from "../../schemas/vocabulary.ts"
import { makeTurns } from "../access/turns.ts"
import type { CurbcutError } from "../errors.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { redact } from "../secrets/redact.ts"
import { isPassing } from "../store/faults.ts"
import { isSharedStore } from "../store/store.ts"
import { countLoneStarts, isQueued, queueOf, saveVisit } from "../store/visits.ts"
import { log } from "../telemetry/log.ts"
import { describeSpan, traced } from "../telemetry/trace.ts"
import { withBlocks } from "../visit/blocked.ts"
import { visitJourney } from "../visit/journey.ts"
import { headingOf, VisitLog } from "../visit/log.ts"
import { visitOpening } from "../visit/opening.ts"
import { visitPage } from "../visit/page.ts"
import type { Task, Visited } from "../visit/task.ts"
import { Run } from "./current.ts"
import { unsealNames } from "./names.ts"
import { needsOfAll } from "./needs.ts"
import { distinct } from "./remarks.ts"

/**
 * A task that was in flight each of the times that a process died is taken for the cause. Only the first time has it
 * had company, so no other task is blamed. A run with one process is also killed by its user, and gets more tries.
 */
const MOST_DEATHS = { shared: 3, local: 6 }
/** On a full disk the queue tries for minutes to hand a task back, and cannot be interrupted. `resume` does that too. */
const TIME_TO_STOP = "5 seconds"
const ABANDONED = "The visit was abandoned."

export interface Crew {
  /** In place of the recipe's. */
  readonly concurrency?: number | undefined
  /** A worker writes no results, so its gaps and notices travel with its visits. */
  readonly isWorker?: boolean
  /** Is told the address of each visit that has been stored. */
  readonly onVisit?: (url: string) => void
  /** Is told how many visits are under way, at the start and whenever that changes. */
  readonly onLoad?: (visits: number) => void
}

function givenUp(task: Task, deaths: number): Visited {
  const visitLog = new VisitLog()
  visitLog.unreached(headingOf(task, task.opening?.name ?? LOADED), {
    reason: `The process died ${deaths} times during this visit. The page may need more memory than the machine has.`,
  })
  return visitLog.close()
}

export const visit = Effect.fnUntraced(function* (task: Task) {
  const { recipe } = yield* Run
  const journey = task.journey === undefined ? undefined : stepsOf(recipe, "journey")[task.journey]
  if (journey) return yield* visitJourney(task, journey)
  return yield* task.opening ? visitOpening(task, task.explorer ?? 0, task.opening) : visitPage(task)
})

/** For a task that has been taken before. A start that ends in an orderly stop is no death. */
const visitAgain = Effect.fnUntraced(function* (task: Task) {
  const { id } = yield* Run
  const mostDeaths = (yield* isSharedStore) ? MOST_DEATHS.shared : MOST_DEATHS.local
  if ((yield* countLoneStarts(id, task.id, 1)) >= mostDeaths) return givenUp(task, mostDeaths)
  return yield* Effect.onInterrupt(withBlocks(visit(task)), () => countLoneStarts(id, task.id, -1))
})

const withRemarks = ({ gaps, notices }: Run["Service"], visited: Visited): Visited =>
  gaps.length + notices.length === 0
    ? visited
    : { ...visited, record: { ...visited.record, remarks: { gaps: distinct(gaps), notices: distinct(notices) } } }

const withTask = (task: Task, visited: Visited): Visited =>
  visited.record.views.some(({ reused }) => reused)
    ? { ...visited, record: { ...visited.record, reusedFor: task } }
    : visited

const WORST_FIRST = ["failed", "partial", "audited", "skipped"] as const

/** `task` is as it was stored, with no secret in it. */
const handle = Effect.fnUntraced(function* (task: Task, attempt: number, crew: Crew) {
  const run = yield* Run
  const { id, site, secrets } = run
  if (!(yield* isQueued(id, task.id))) return
  const start = performance.now()
  const own = unsealNames(secrets, task)
  const visited = yield* attempt > 1 ? visitAgain(own) : withBlocks(visit(own))
  const checkpoint = redact(secrets, crew.isWorker ? withRemarks(run, visited) : visited)
  const isKept = yield* Effect.uninterruptible(saveVisit(id, task.id, withTask(task, checkpoint)))

  const url = secrets.seal(site.urlOf(task.address).href)
  const status = WORST_FIRST.find((each) => visited.record.views.some((view) => view.status === each)) ?? "skipped"
  const facts = { run: id, visit: task.id, url, device: task.device, user: task.user || undefined, attempt, status }
  const outcome = isKept
    ? { event: "visit.finished", message: `Finished ${url}` }
    : { event: "visit.dropped", message: `Dropped a second result for ${url}` }
  yield* log({ ...outcome, ...facts, milliseconds: Math.round(performance.now() - start) })
  yield* describeSpan(Object.fromEntries(Object.entries(facts).map(([key, value]) => [`curbcut.${key}`, value])))
  crew.onVisit?.(url)
})

/** Does the run's visits, a bounded number at a time, until it is interrupted. */
export const work = Effect.fnUntraced(function* (crew: Crew) {
  const { id, recipe } = yield* Run
  const queue = yield* queueOf(id)
  const broken = yield* Deferred.make<never, CurbcutError>()
  const turn = makeTurns()
  let underWay = 0
  const countLoad = (change: number): Effect.Effect<void> =>
    Effect.sync(() => {
      underWay += change
      crew.onLoad?.(underWay)
    })

  const take = queue.take((task, { attempts }) =>
    Effect.andThen(countLoad(1), turn(() => attempts > 1)(traced("visit")(handle(task, attempts, crew)))).pipe(
      Effect.ensuring(countLoad(-1)),
      // The queue stores the cause of a failure, which may quote a secret. It gets a bare one.
      Effect.catchCauseIf(
        (cause) => !Cause.hasInterruptsOnly(cause),
        (cause) => Effect.andThen(Deferred.failCause(broken, cause), Effect.fail(ABANDONED)),
      ),
    ),
  )
  const slot = take.pipe(
    // An acknowledgement that outlasts its lease is given up. The task comes again, and finds itself done.
    Effect.catchCauseIf(isPassing, () => Effect.void),
    Effect.orDie,
    Effect.forever,
    Deferred.into(broken),
  )
  yield* countLoad(0)
  const slots = needsOfAll(recipe).isAlone ? 1 : (crew.concurrency ?? recipe.limits.concurrency)
  yield* Effect.acquireRelease(Effect.replicateEffect(Effect.forkDetach(slot), slots), (fibers) =>
    Fiber.interruptAll(fibers).pipe(Effect.interruptible, Effect.timeoutOption(TIME_TO_STOP)),
  )
  return yield* Deferred.await(broken)
}, Effect.scoped)
