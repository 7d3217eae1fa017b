import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import { CurbcutError } from "../errors.ts"
import { redact } from "../secrets/redact.ts"
import { currentRound, saveRemarks, touchRun } from "../store/runs.ts"
import { isSharedStore, slowTransaction } from "../store/store.ts"
import { countVisits, hasQueued } from "../store/visits.ts"
import { traced } from "../telemetry/trace.ts"
import { Run } from "./current.ts"
import { ownerOf } from "./owner.ts"
import type { RunSettings } from "./request.ts"
import { queueNextRound } from "./rounds.ts"
import type { Listing } from "./sources.ts"
import { work } from "./work.ts"

/** In milliseconds: how often a submitter looks for the work of others, and the least time between two counts. */
const INTERVAL = 100
/** Counting takes longer as a run grows, so it gets no more than this share of the time. */
const COUNTING_SHARE = 1 / 20

/** It may be repeated, as it is when the answer to its commit is lost. */
export const queueFirstRound = Effect.fnUntraced(function* ({ pages, remarks }: Listing) {
  const { id, secrets } = yield* Run
  yield* saveRemarks(id, redact(secrets, remarks))
  if ((yield* currentRound(id)) === 0) yield* queueNextRound(pages)
}, slowTransaction)

/** False once nothing is left. It may be repeated too. */
const advance = Effect.gen(function* () {
  const { id } = yield* Run
  if (!(yield* touchRun(id, ownerOf(process.pid)))) {
    return yield* new CurbcutError({ message: `Another process has taken the run ${id} over, or has deleted it.` })
  }
  return (yield* hasQueued(id)) || (yield* queueNextRound())
}).pipe(slowTransaction, traced("round"))

/**
 * Queues each round as the last one ends, until there is none, and meanwhile does visits unless told not to. Only this
 * process chooses rounds, so a worker needs neither the judges nor their files.
 */
export const lead = Effect.fnUntraced(function* ({ onProgress, noWork }: Pick<RunSettings, "onProgress" | "noWork">) {
  const { id } = yield* Run
  const visitEnded = yield* Latch.make()
  const news = (yield* isSharedStore) ? Effect.timeoutOption(visitEnded.await, INTERVAL) : visitEnded.await
  let url: string | undefined
  let countDue = -Infinity

  const tell = Effect.gen(function* () {
    const start = performance.now()
    if (onProgress) onProgress({ ...(yield* countVisits(id)), url })
    countDue = start + Math.max(INTERVAL, (performance.now() - start) / COUNTING_SHARE)
  })

  const rounds = Effect.gen(function* () {
    while ((yield* hasQueued(id)) || (yield* advance)) {
      const wait = countDue - performance.now()
      // A count that is put off must still come, or a slow page would leave an old one standing.
      yield* wait > 0 ? Effect.timeoutOption(news, wait) : Effect.andThen(tell, news)
      yield* visitEnded.close
    }
    yield* tell
  })

  function onVisit(visited: string): void {
    url = visited
    visitEnded.openUnsafe()
  }
  yield* noWork ? rounds : Effect.raceFirst(rounds, work({ onVisit }))
})
