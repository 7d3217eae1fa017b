import * as Effect from "effect/Effect"
import type { Reaching } from "../access/user.ts"
import type { Basis } from "../cache/key.ts"
import { claimLoads, recall, type Comparison, type WholeEntry } from "../cache/view-memory.ts"
import type { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import type { Plan } from "../run/plan.ts"
import { attend } from "./attend.ts"
import { inView } from "./blocked.ts"
import { checksOf, runChecks, type Seen } from "./checks.ts"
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
  /** Without it, the view is neither reused nor kept. */
  readonly basis?: Basis
  /** Takes a clean tab to the view. It is called again for each clean start. */
  readonly open: Reaching<Arrival>
  /** What else the visit wants of the view, before any check has touched it. It is kept as JSON. */
  readonly inspect: (arrival: Arrival) => Effect.Effect<Extra, Unreached, Run | Plan>
}

/** Reaches a view, runs every check on it, and logs what came of that. */
export const auditView = Effect.fnUntraced(function* <Extra>(
  log: VisitLog,
  { heading, limits, isLeading, basis, open, inspect }: ViewOrder<Extra>,
) {
  const { recipe, site, attendant, exhibited } = yield* Run
  const subject = { ...heading, isLeading, url: site.urlOf(heading.url).href }

  const checks = checksOf(recipe)
  const memory = attendant || !basis ? undefined : yield* recall(heading, basis, checks)

  function conclude(
    arrival: Omit<Arrival, "tab">,
    seen: ReadonlyArray<Seen>,
    extra: Extra,
    reused: Array<string> = [],
  ) {
    const { survey } = arrival
    const finalUrl = site.addressOf(new URL(survey.url))
    log.checked({ ...heading, finalUrl, reused: reused.length > 0 ? reused : undefined }, arrival, seen)
    return { survey, extra }
  }
  const names = checks.map(({ step }) => step.name)
  const reuse = (entry: WholeEntry, arrival: Omit<Arrival, "tab">, extra: Extra) =>
    conclude(arrival, claimLoads(entry, exhibited), extra, names)

  const proved = memory && (yield* memory.overHttp)
  if (proved) return reuse(proved, { survey: proved.survey, unchecked: [], notes: [] }, proved.extra as Extra)

  const reach = Effect.fnUntraced(function* (isLast: boolean) {
    const arrival = yield* open
    if (!arrival.loss || isLast) return arrival
    return yield* new Unreached({ reason: arrival.unchecked.join(" "), retry: "soon", ...arrival.loss })
  })

  const first = yield* withRetries(
    Effect.fnUntraced(function* (isLast: boolean) {
      const arrival = yield* reach(isLast)
      const extra = yield* inspect(arrival)
      if (attendant) return { arrival, extra, seen: yield* attend(attendant, arrival, subject, limits) }
      const { whole, recording }: Comparison = memory ? yield* memory.compare(arrival) : {}
      if (whole) return { arrival, extra, whole }
      return { arrival, extra, recording, seen: yield* runChecks(arrival.tab, subject, checks, limits, [], recording) }
    }),
  ).pipe(inView(heading.id))
  if (first instanceof Unreached) {
    if (!first.isNoState) log.unreached(heading, first)
    return first
  }
  const { arrival, extra, recording } = first
  if (first.whole) return reuse(first.whole, arrival, extra)

  const loads: Array<Seen> = [first.seen]
  for (let { left } = first.seen; left.length > 0;) {
    const next = yield* withRetries(
      Effect.fnUntraced(function* (isLast: boolean) {
        const { tab, unchecked } = yield* reach(isLast)
        const seen = yield* runChecks(tab, subject, left, limits, loads, recording?.isWhole ? recording : undefined)
        return { ...seen, unchecked: [...unchecked, ...seen.unchecked] }
      }),
    ).pipe(inView(heading.id))
    if (next instanceof Unreached) {
      const unrun = left.map(({ step }) => `"${step.name}"`).join(", ")
      first.seen.unchecked.push(`The view could not be reached again for ${unrun}. ${next.reason}`)
      break
    }
    loads.push(next)
    left = next.left
  }
  if (memory && recording && loads.every(({ unchecked }) => unchecked.length === 0))
    yield* memory.keep(recording, { survey: arrival.survey, extra, loads })
  return conclude(arrival, loads, extra, recording?.reused)
})
