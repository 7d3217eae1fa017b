import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type { JourneyContext, JourneyStep, StepContext, Travelled } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { Stopwatch } from "../calls/stopwatch.ts"
import { idOf } from "../ids.ts"
import { askingFor } from "../models/asking.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { needsOfAll } from "../run/needs.ts"
import { Actor, Obstacle, stoppedBy } from "./acting.ts"
import { checksOf, runChecks, type Seen } from "./checks.ts"
import { isLoginPage } from "./landing.ts"
import { arrive } from "./load.ts"
import { headingOf, VisitLog, type Heading } from "./log.ts"
import { pictureOf } from "./picture.ts"
import { settingOf } from "./setting.ts"
import type { Task } from "./task.ts"
import { crashOf, inTab, Unreached, type Shortfall } from "./unreached.ts"

/** How a journey ended, and where if it fell short. */
type End = Travelled & Pick<Shortfall, "picture" | "actions"> & { readonly at?: URL }

const failedBy = ({ reason, picture }: Unreached): End => ({ outcome: "failed", reason, picture })

export function journeyName({ step, options }: PlannedStep): string {
  const { name } = (options ?? {}) as { name?: unknown }
  return typeof name === "string" ? name : step.name
}

/** One journey on one device as one user. It may change data, so it is never tried twice, nor reloaded for a check. */
export const visitJourney = Effect.fnUntraced(function* (task: Task, planned: PlannedStep<JourneyStep>) {
  const { recipe, site } = yield* Run
  const { user, device, asked, limits, conditions } = yield* settingOf(task)
  const name = journeyName(planned)
  const log = new VisitLog()

  const headingAt = (stage: string, url: URL | undefined): Heading => {
    const address = url ? site.addressOf(url) : task.address
    const heading = { ...headingOf({ ...task, address }, `${name}: ${stage}`), journey: name }
    const repeats = log.views.filter(({ state }) => state === heading.state).length
    return repeats === 0 ? heading : { ...heading, id: idOf(heading.id, repeats) }
  }

  /** Whether the journey began at a login page, and so is about signing in. */
  let isAboutLogin: boolean | undefined

  const checkStage = Effect.fnUntraced(function* (tab: Tab, actor: Actor, stage: string, mayBeLogin = false) {
    const late = () => ({ reason: `The page did not come to rest at the stage "${stage}".` })
    const arrival = yield* inTab(tab, limits.view, late, async (signal) =>
      arrive(tab, asked, await actor.settle(signal)),
    )
    const shown = new URL(arrival.survey.url)
    const isLogin = arrival.survey.loginForm !== undefined || isLoginPage(shown, asked.loginPage)
    if (isLogin && !mayBeLogin && !isAboutLogin) {
      const advice = 'Add an "auth" step for a user who may go on. If it is meant to be there, set "login: true".'
      return yield* new Unreached({
        reason: `A login wall stands in the stage's place, at ${shown.pathname}. ${advice}`,
      })
    }
    const heading = headingAt(stage, shown)
    const { heard, unheard } = yield* actor.heard
    const picture = recipe.evidence.screenshots ? yield* pictureOf(tab) : undefined
    const loads: Array<Seen> = []
    for (let left = checksOf(recipe); left.length > 0; left = loads.at(-1)?.left ?? []) {
      loads.push(yield* runChecks(tab, { ...heading, url: arrival.survey.url }, left, limits))
    }
    const unchecked = [...arrival.unchecked, ...unheard]
    log.checked(heading, { ...arrival, actions: [...actor.performed], heard, unchecked }, loads, picture)
    yield* actor.listen
  })

  const travel = Effect.gen(function* () {
    const tab = yield* user.tab(device)
    tab.mayLoad = (url) => {
      isAboutLogin ??= isLoginPage(url, asked.loginPage)
      return true
    }
    const actor = new Actor(tab, recipe, limits)
    yield* actor.listen
    const runPromise = yield* FiberSet.makeRuntimePromise<Run, Unreached | void, never>()
    const check: JourneyContext["check"] = async (stage, { mayBeLogin } = {}) => {
      actor.assertOnSite()
      const unreached = await runPromise(Effect.catch(checkStage(tab, actor, stage, mayBeLogin), Effect.succeed))
      if (unreached) throw new Obstacle(unreached.reason)
    }
    const stopwatch = new Stopwatch()
    const asking = yield* askingFor({
      holder: task.id,
      step: planned.step.name,
      cap: recipe.models.perJourney,
      stopwatch,
    })
    const go = async (context: StepContext): Promise<Travelled> => {
      try {
        return await planned.step.run(planned.options, actor.context({ ...context, ...conditions, ...asking, check }))
      } catch (error) {
        if (error instanceof Obstacle && !tab.hasCrashed) return { outcome: "blocked", reason: error.message }
        throw error
      }
    }
    const extraTime = needsOfAll(recipe).extraTime * (planned.step.itinerary?.(planned.options).stages?.length ?? 1)
    const end: End = yield* callStep(planned, go, { extraTime, stopwatch, answer: Answers.Travelled }).pipe(
      Effect.catch((fault) => stoppedBy(tab, fault)),
      Effect.raceFirst(crashOf(tab)),
      Effect.catch((stop) => Effect.succeed(failedBy(stop))),
    )
    if (end.outcome === "achieved") return end
    const picture = end.picture ?? (tab.hasCrashed ? undefined : yield* pictureOf(tab))
    const shown = URL.parse(tab.documents.top.url) ?? undefined
    return { ...end, picture, actions: actor.performed, at: shown && site.mayVisit(shown) ? shown : undefined }
  })

  const end: End = yield* Effect.catchTag(Effect.scoped(travel), "Unreached", (stop) => Effect.succeed(failedBy(stop)))
  const { outcome, reason } = end
  const stages = planned.step.itinerary?.(planned.options).stages ?? (outcome === "failed" ? ["stopped"] : [])
  const [stop, ...later] = stages.filter((stage) => !log.views.some(({ state }) => state === `${name}: ${stage}`))
  if (stop !== undefined) {
    const { picture, actions, at } = end
    log.unreached(headingAt(stop, at), { reason: reason ?? "The journey ended before this stage.", picture, actions })
    for (const stage of later) {
      log.unreached(headingAt(stage, at), { reason: `The journey stopped at the stage "${stop}".` })
    }
  }
  return log.close({
    journey: { name, step: planned.step.name, ...conditions, outcome, reason, views: log.views.map(({ id }) => id) },
  })
})
