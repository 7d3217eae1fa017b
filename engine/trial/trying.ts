import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { Patch } from "../../schemas/explanation.ts"
import type { Results, View } from "../../schemas/results.ts"
import type { Spot, Trying } from "../../schemas/step.ts"
import type { Stopwatch } from "../calls/stopwatch.ts"
import type { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import type { Crawl } from "../run/plan.ts"
import { redact } from "../secrets/redact.ts"
import type { Store } from "../store/store.ts"
import { Unreached } from "../visit/unreached.ts"
import type { openVisits } from "./visits.ts"

type Visits = Effect.Success<ReturnType<typeof openVisits>>

const IN_JOURNEY = "It is at a stage of a journey, and a journey may change data, so it is never made again."

/** The visits that a judge may ask for, one at a time. No browser starts before the first. */
export const tryingFor = Effect.fnUntraced(function* (
  results: Pick<Results, "views">,
  crawl: Crawl,
  stopwatch: Stopwatch,
) {
  const run = yield* Run
  // Nothing that a trial sees or says is part of the audit.
  const evidence = { screenshots: false, images: false }
  const aside = Effect.provideService(Run, {
    ...run,
    recipe: { ...run.recipe, evidence },
    gaps: [],
    notices: [],
    exhibited: new Set<string>(),
  })
  const scope = yield* Scope.fork(yield* Effect.scope)
  const opened = yield* Effect.promise(() => import("./visits.ts")).pipe(
    Effect.flatMap((module) => module.openVisits(crawl)),
    Scope.provide(scope),
    Effect.cached,
  )
  const turn = yield* Semaphore.make(1)
  const runPromise = yield* FiberSet.makeRuntimePromise<Store>()

  function visit<A>(
    spot: Spot,
    act: (visits: Visits, view: View) => Effect.Effect<A, Unreached | CurbcutError, Run | Store | Scope.Scope>,
  ): Promise<A | { readonly reason: string }> {
    const view = results.views.find(({ id }) => id === spot.view)
    if (!view) return Promise.reject(new Error(`The results have no view ${spot.view}.`))
    if (view.journey !== undefined) return Promise.resolve({ reason: IN_JOURNEY })
    const visiting = opened.pipe(
      Effect.flatMap((visits) => act(visits, view)),
      Effect.catch((stop) => Effect.succeed({ reason: stop instanceof Unreached ? stop.reason : stop.message })),
      Effect.map((outcome) => redact(run.secrets, outcome)),
      Effect.scoped,
      aside,
    )
    return stopwatch.without(() => runPromise(turn.withPermit(visiting)))
  }

  return {
    inspect: (spot) =>
      visit(spot, (visits, view) => Effect.map(visits.inspect(view, spot), (surroundings) => ({ surroundings }))),
    async tryPatch(spot, given) {
      const patch = Schema.decodeUnknownSync(Patch)(JSON.parse(JSON.stringify(given)))
      const outcome = await visit(spot, (visits, view) => visits.tryPatch(view, spot, patch))
      return { outcome: "untried", ...outcome, view: spot.view, selector: spot.selector }
    },
  } satisfies Trying
})
