import * as Effect from "effect/Effect"
import type { Reaching } from "../access/user.ts"
import type { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import type { Plan } from "../run/plan.ts"
import { attend } from "./attend.ts"
import { inView } from "./blocked.ts"
import { checksOf, runChecks, type Check, type Seen } from "./checks.ts"
import type { ViewLimits } from "./limits.ts"
import type { Arrival } from "./load.ts"
import type { Heading, VisitLog } from "./log.ts"
import { Unreached } from "./unreached.ts"

const FIRST_PAUSE = 250

/** Tries again after a passing fault, in a new scope each time. */
export const withRetries = Effect.fnUntraced(function* <A, R>(
  act: (isLast: boolean) => Effect.Effect<A, Unreached | CurbcutError, R>,
) {
  const { recipe, pace } = yield* Run
  for (let attempt = 0; ; attempt++) {
    const isLast = attempt >= recipe.limits.retries
    const outcome = yield* Effect.catchTag(Effect.scoped(act(isLast)), "Unreached", Effect.succeed)
    if (!(outcome instanceof Unreached)) return outcome
    const mayWait = !outcome.slowDown || pace.hold(outcome.slowDown.retryAfter, attempt)
    if (isLast || !mayWait || outcome.retry === undefined || (outcome.retry === "once" && attempt > 0)) return outcome
    yield* Effect.sleep(FIRST_PAUSE * 2 ** attempt)
  }
})

export interface ViewOrder<Extra> {
  readonly heading: Heading
  readonly limits: ViewLimits
  readonly isLeading?: boolean
  /** Takes a clean tab to the view. It is called again for each clean start. */
  readonly open: Reaching<Arrival>
  /** What else the visit wants of the view, before any check has touched it. */
  readonly inspect: (arrival: Arrival) => Effect.Effect<Extra, Unreached, Run | Plan>
}

/** Reaches a view, runs every check on it, and logs what came of that. */
export const auditView = Effect.fnUntraced(function* <Extra>(
  log: VisitLog,
  { heading, limits, isLeading, open, inspect }: ViewOrder<Extra>,
) {
  const { recipe, site, attendant } = yield* Run
  const subject = { ...heading, isLeading, url: site.urlOf(heading.url).href }

  const loads: Array<Seen> = []
  const loadAndCheck = <A>(checks: ReadonlyArray<Check>, look: ViewOrder<A>["inspect"]) =>
    withRetries(
      Effect.fnUntraced(function* (isLast: boolean) {
        const arrival = yield* open
        if (arrival.loss && !isLast) {
          return yield* new Unreached({ reason: arrival.unchecked.join(" "), retry: "soon", ...arrival.loss })
        }
        const extra = yield* look(arrival)
        if (attendant) return { arrival, extra, seen: yield* attend(attendant, arrival, subject, limits) }
        return { arrival, extra, seen: yield* runChecks(arrival.tab, subject, checks, limits, loads) }
      }),
    ).pipe(inView(heading.id))

  const first = yield* loadAndCheck(checksOf(recipe), inspect)
  if (first instanceof Unreached) {
    if (!first.isNoState) log.unreached(heading, first)
    return first
  }
  loads.push(first.seen)
  for (let { left } = first.seen; left.length > 0;) {
    const next = yield* loadAndCheck(left, () => Effect.void)
    if (next instanceof Unreached) {
      const names = left.map(({ step }) => `"${step.name}"`).join(", ")
      first.seen.unchecked.push(`The view could not be reached again for ${names}. ${next.reason}`)
      break
    }
    loads.push({ ...next.seen, unchecked: [...next.arrival.unchecked, ...next.seen.unchecked] })
    left = next.seen.left
  }
  const { survey } = first.arrival
  log.checked({ ...heading, finalUrl: site.addressOf(new URL(survey.url)) }, first.arrival, loads)
  return { survey, extra: first.extra }
})
