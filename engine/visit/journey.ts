import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type { JourneyContext, JourneyStep, Sight, StageOptions, StepContext, Travelled } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { Stopwatch } from "../calls/stopwatch.ts"
import { idOf } from "../ids.ts"
import { askingFor } from "../models/asking.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { devicesOfJourney, itineraryOf, journeyName } from "../run/itinerary.ts"
import { needsOfAll } from "../run/needs.ts"
import { Plan } from "../run/plan.ts"
import { Actor, Obstacle, stoppedBy, turnIn } from "./acting.ts"
import { asUnscripted, Journal } from "./journal.ts"
import { isLoginPage, loginShownBy } from "./landing.ts"
import { arrive, lateness } from "./load.ts"
import { headingOf, VisitLog, type Heading } from "./log.ts"
import { pictureOf } from "./picture.ts"
import { settingOf } from "./setting.ts"
import { checkStage } from "./stage.ts"
import type { Task } from "./task.ts"
import { crashOf, inTab, Unreached, type Shortfall } from "./unreached.ts"

/** How a journey ended, and where if it fell short. */
type End = Travelled & Pick<Shortfall, "picture" | "actions"> & { readonly at?: URL }

const failedBy = ({ reason, picture }: Unreached): End => ({ outcome: "failed", reason, picture })

/** One journey on one device as one user. It may change data, so it is never tried twice, nor reloaded for a check. */
export const visitJourney = Effect.fnUntraced(function* (task: Task, planned: PlannedStep<JourneyStep>) {
  const { recipe, site, secrets, pace } = yield* Run
  const own = devicesOfJourney(planned, (yield* Plan).devices).find(({ name }) => name === task.device)
  const { user, device, asked, limits, conditions } = yield* settingOf(task, own)
  const name = journeyName(planned)
  const itinerary = itineraryOf(planned)
  const log = new VisitLog()
  const journal = new Journal(log)

  const headingAt = (stage: string, url: URL | undefined): Heading => {
    const address = url ? site.addressOf(url) : task.address
    const heading = { ...headingOf({ ...task, address }, `${name}: ${stage}`), journey: name }
    const repeats = log.views.filter(({ state }) => state === heading.state).length
    return repeats === 0 ? heading : { ...heading, id: idOf(heading.id, repeats) }
  }

  const screenshotOf = (tab: Tab) => (recipe.evidence.screenshots ? pictureOf(tab) : Effect.undefined)

  /** A journey may sign in by itself, and a page may show the session's token, as in a link. */
  async function noteCookies(tab: Tab): Promise<void> {
    secrets.addCookies(await tab.context.cookies(), user.account.saved)
  }

  /** Whether the journey began at a login page, and so is about signing in. */
  let isAboutLogin: boolean | undefined

  const auditStage = Effect.fnUntraced(function* (tab: Tab, actor: Actor, stage: string, options: StageOptions) {
    const late = () => ({ reason: `The page did not come to rest at the stage "${stage}".` })
    const arrival = yield* inTab(tab, limits.view, late, async (signal) => {
      const settled = await actor.settle(signal)
      await noteCookies(tab)
      return arrive(tab, { ...asked, isSubmitted: !itinerary.isUnscripted && actor.hasSubmitted }, settled)
    })
    const shown = new URL(arrival.survey.url)
    const { isLogin } = loginShownBy(arrival.survey, asked.loginPage)
    if (isLogin && !options.mayBeLogin && !isAboutLogin) {
      const advice = 'Add an "auth" step for a user who may go on. If it is meant to be there, set "login: true".'
      return yield* new Unreached({
        reason: `A login wall stands in the stage's place, at ${shown.pathname}. ${advice}`,
      })
    }
    const heading = headingAt(stage, shown)
    const { heard, unheard } = yield* actor.heard
    const picture = yield* screenshotOf(tab)
    const { loads, spared } = yield* checkStage(arrival, actor, heading, limits, options)
    const told = { unchecked: [...arrival.unchecked, ...unheard], actions: [...actor.performed], heard }
    log.checked({ ...heading, spared }, { ...arrival, ...told }, loads, picture)
    yield* actor.listen
    return { rejection: arrival.rejection }
  })

  const sightOf = (tab: Tab, actor: Actor): Effect.Effect<Sight, Unreached> => {
    const late = (): Shortfall => lateness(tab, limits.view)
    if (tab.isBroken) return Effect.fail(new Unreached(late()))
    return inTab(tab, limits.view, late, async (signal) => {
      const settled = await actor.settle(signal)
      await noteCookies(tab)
      const refused = tab.refused?.origin
      tab.refused = undefined
      try {
        const { survey } = await arrive(tab, asked, settled)
        return { refused, ...loginShownBy(survey, asked.loginPage) }
      } catch (error) {
        if (error instanceof Unreached) return { refused, isWall: false, fault: error.reason }
        throw error
      }
    })
  }

  const powersIn = Effect.fnUntraced(function* (tab: Tab, actor: Actor) {
    const runPromise = yield* FiberSet.makeRuntimePromise<Run | Plan>()
    return {
      async check(stage, options = {}) {
        actor.assertOnSite()
        const audited = await runPromise(Effect.catch(auditStage(tab, actor, stage, options), Effect.succeed))
        if (audited instanceof Unreached) throw new Obstacle(audited.reason)
        return audited
      },
      async look() {
        const sight = await runPromise(Effect.catch(sightOf(tab, actor), Effect.succeed))
        if (sight instanceof Unreached) throw sight
        return sight
      },
      async record(move, observation) {
        const picture = journal.wantsPicture(move) ? await runPromise(screenshotOf(tab)) : undefined
        const url = new URL(tab.lend().url())
        journal.add(move, site.mayVisit(url) ? site.addressOf(url) : url.href, picture, observation)
      },
      mayVisit: (url) => site.mayVisit(url),
      keepSecret(value, label) {
        secrets.add(value, label)
        return secrets.redact(value, "given")
      },
      conceal: (text) => secrets.redact(text),
    } satisfies Partial<JourneyContext>
  })

  const travel = Effect.gen(function* () {
    const tab = yield* user.tab(device)
    tab.mayLoad = (url) => {
      isAboutLogin ??= isLoginPage(url, asked.loginPage)
      return true
    }
    const stopwatch = new Stopwatch()
    const actor = new Actor(tab, recipe, limits, turnIn(pace, stopwatch))
    yield* actor.listen
    const asker = { holder: task.id, step: planned.step.name, cap: recipe.models.perJourney, stopwatch }
    const given = { ...conditions, ...journal.watch(yield* askingFor(asker)), ...(yield* powersIn(tab, actor)) }
    const go = async (context: StepContext): Promise<Travelled> => {
      try {
        return await planned.step.run(planned.options, actor.context({ ...context, ...given }))
      } catch (error) {
        if (error instanceof Obstacle && !tab.hasCrashed) return { outcome: "blocked", reason: error.message }
        throw error
      }
    }
    const { maxSteps = 0, stages } = itinerary
    const extraTime = needsOfAll(recipe).extraTime * (stages?.length ?? maxSteps + 1) + maxSteps * limits.view
    const end: End = yield* callStep(planned, go, { extraTime, stopwatch, answer: Answers.Travelled }).pipe(
      Effect.catch((fault) => stoppedBy(tab, fault)),
      Effect.raceFirst(crashOf(tab)),
      Effect.catch((stop) => Effect.succeed(failedBy(stop))),
    )
    if (end.outcome === "achieved" || itinerary.isUnscripted) return end
    const picture = end.picture ?? (tab.hasCrashed ? undefined : yield* pictureOf(tab))
    const shown = URL.parse(tab.documents.top.url) ?? undefined
    return { ...end, picture, actions: actor.performed, at: shown && site.mayVisit(shown) ? shown : undefined }
  })

  const end: End = yield* Effect.catchTag(Effect.scoped(travel), "Unreached", (stop) => Effect.succeed(failedBy(stop)))
  const { outcome, reason, replay } = end
  const stages = itinerary.stages ?? (outcome === "failed" && !itinerary.isUnscripted ? ["stopped"] : [])
  const [stop, ...later] = stages.filter((stage) => !log.views.some(({ state }) => state === `${name}: ${stage}`))
  if (stop !== undefined) {
    const { picture, actions, at } = end
    log.unreached(headingAt(stop, at), { reason: reason ?? "The journey ended before this stage.", picture, actions })
    for (const stage of later) {
      log.unreached(headingAt(stage, at), { reason: `The journey stopped at the stage "${stop}".` })
    }
  }
  const views = log.views.map(({ id }) => id)
  const told = { goal: itinerary.goal, attempt: task.attempt, ...journal.entries, replay }
  const visited = log.close({
    journey: { name, step: planned.step.name, ...conditions, outcome, reason, views, ...told },
  })
  return itinerary.isUnscripted ? asUnscripted(visited) : visited
})
