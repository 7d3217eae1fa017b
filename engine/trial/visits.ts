import * as Effect from "effect/Effect"
import type { Patch, Trial } from "../../schemas/explanation.ts"
import type { View } from "../../schemas/results.ts"
import type { Spot } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import type { Crawl } from "../run/plan.ts"
import { VisitLog } from "../visit/log.ts"
import { inTab, Unreached } from "../visit/unreached.ts"
import { auditView, withRetries } from "../visit/view.ts"
import { patchIn, surroundingsIn, type Attempted } from "./patching.ts"
import { prepareReturns, type Return } from "./return.ts"
import { findingAt, findingsIn, verdictOf, type Reading } from "./verdict.ts"

const LATE = (): { reason: string } => ({ reason: "The page stopped answering." })

const read = Effect.fnUntraced(function* (way: Return) {
  const log = new VisitLog()
  const reached = yield* auditView(log, { ...way, inspect: () => Effect.void })
  if (reached instanceof Unreached) return yield* reached
  return { view: log.views[0] as View, defects: log.close().record.defects } satisfies Reading
})

const inspect = Effect.fnUntraced(function* ({ open, limits }: Return, { selector }: Spot) {
  const found = yield* withRetries(() =>
    Effect.flatMap(open, ({ tab }) => inTab(tab, limits.view, LATE, () => surroundingsIn(tab, selector))),
  )
  return found instanceof Unreached ? yield* found : found
})

/** `without` is the view on a load of the same kind, since holding writes back may itself change a page. */
const tryPatch = Effect.fnUntraced(function* (way: Return, spot: Spot, patch: Patch, without: Reading) {
  if (!findingAt(without, spot))
    return yield* new Unreached({ reason: "The defect does not show on a fresh load with writes held back." })
  const followed = [...new Set(findingsIn(without).map(({ selector }) => selector))]
  const order = { selector: spot.selector, patch, followed, budget: way.limits.settle }
  let last: Attempted | undefined
  let loss: string | undefined

  // A check that disturbs the page is followed by a clean start, and each of those is patched anew.
  const applyIn = (tab: Tab): Effect.Effect<void, Unreached> =>
    inTab(tab, way.limits.view, LATE, async (signal) => {
      last = await patchIn(tab, order, signal)
      if (!("patch" in last)) throw new Unreached({ reason: "The patch was not applied." })
      loss ??= last.loss
    })
  const patched = yield* Effect.result(read({ ...way, open: Effect.tap(way.open, ({ tab }) => applyIn(tab)) }))

  type Outcome = Omit<Trial, "view" | "selector">
  if (last && "refusal" in last)
    return { outcome: "refused", reason: `It ${last.refusal}, and a patch is plain markup and CSS.` } satisfies Outcome
  if (last && "error" in last)
    return { outcome: "failed", reason: `It cannot be applied: ${last.error}` } satisfies Outcome
  const reading = yield* Effect.fromResult(patched)
  const applied = last as Exclude<typeof last, undefined>
  return { ...verdictOf(spot, without, reading, { ...applied, loss }), patch: applied.patch } satisfies Outcome
})

/** The visits of one judge, in a browser that lives until the scope closes. */
export const openVisits = Effect.fnUntraced(function* (crawl: Crawl) {
  const { services, returnTo } = yield* prepareReturns(crawl)
  const inBrowser = Effect.provideContext(services)
  const unpatched = new Map<string, Reading>()
  return {
    inspect: (view: View, spot: Spot) => inBrowser(Effect.flatMap(returnTo(view), (way) => inspect(way, spot))),
    tryPatch: Effect.fnUntraced(function* (view: View, spot: Spot, patch: Patch) {
      const way = yield* returnTo(view)
      const without = unpatched.get(view.id) ?? (yield* read(way))
      unpatched.set(view.id, without)
      return yield* tryPatch(way, spot, patch, without)
    }, inBrowser),
  }
})
