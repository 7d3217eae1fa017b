import * as Effect from "effect/Effect"
import { isDeepStrictEqual } from "node:util"
import { Browser } from "../browser/browser.ts"
import { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import { castOf, openRun, planOf, startBrowser } from "../run/set-up.ts"
import { work, type Crew } from "../run/work.ts"
import type { Secrets } from "../secrets/secrets.ts"
import { agreeOnBrowser } from "../store/sharing.ts"
import { Log, log } from "../telemetry/log.ts"
import { traced, within } from "../telemetry/trace.ts"
import type { Accepted } from "./accept.ts"
import { outlineOf } from "./outline.ts"

export interface Joining extends Accepted {
  readonly id: string
  readonly secrets: Secrets
  readonly crew: Crew
}

/** Builds of one major version render alike, and a machine's browser is updated to them unasked. */
const majorOf = (version: string): number => parseInt(version)

const checkBrowser = Effect.fnUntraced(function* (id: string, own: string) {
  const agreed = (yield* agreeOnBrowser(id, own)) ?? own
  if (majorOf(agreed) === majorOf(own)) return
  const message = `The run is audited in Chromium ${agreed}, and this worker has ${own}. Install the same major version.`
  return yield* new CurbcutError({ message })
})

/** Sets a run up as its submitter did, with a browser and logins of its own, and does visits until interrupted. */
export const join = Effect.fnUntraced(
  function* ({ id, order, recipe, secrets, crew }: Joining) {
    const briefing = { change: undefined, updatesTranscripts: false, selectors: order.selectors, revisits: [] }
    const write = yield* Log
    const onNotice = (message: string): void => write({ event: "run.notice", message, run: id })
    const run = yield* openRun({ id, recipe, briefing, secrets }, { onNotice, rateLimit: order.rateLimit })

    return yield* Effect.gen(function* () {
      const browser = yield* startBrowser
      yield* checkBrowser(id, yield* browser.version)
      const withBrowser = Effect.provideService(Browser, browser)
      const { plan, listing } = yield* withBrowser(planOf(yield* castOf, order.followers))
      const withPlan = Effect.provideService(Plan, plan)

      const outline = yield* withPlan(outlineOf(listing, order.followers))
      if (!isDeepStrictEqual(outline, order.plan)) {
        const gaps = [...run.gaps, ...listing.remarks.gaps.filter(({ step = "" }) => order.followers.includes(step))]
        const cause = gaps.map(({ message }) => message).join(" ") || "Check that its variables have the same values."
        const message = `The steps give this worker other users, devices, states or links than the submitter. ${cause}`
        return yield* new CurbcutError({ message })
      }
      yield* log({ event: "run.joined", message: `Joined the run ${id}.`, run: id })
      return yield* withBrowser(withPlan(work(crew)))
    }).pipe(Effect.provideService(Run, run))
  },
  Effect.scoped,
  (effect, { id, order }) => within(order.trace)(traced("worker", { "curbcut.run": id })(effect)),
)
