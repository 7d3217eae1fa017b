import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type { JourneyStep, Travelled } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { idOf } from "../ids.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { Actor, stoppedBy } from "./acting.ts"
import { checksOf, runChecks, type Seen } from "./checks.ts"
import { arrive } from "./load.ts"
import { headingOf, VisitLog, type Heading } from "./log.ts"
import { pictureOf } from "./picture.ts"
import { settingOf } from "./setting.ts"
import type { Task } from "./task.ts"
import { crashOf, inTab, Unreached } from "./unreached.ts"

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
  let address = task.address

  const headingAt = (stage: string): Heading => {
    const heading = { ...headingOf({ ...task, address }, `${name}: ${stage}`), journey: name }
    const repeats = log.views.filter(({ state }) => state === heading.state).length
    return repeats === 0 ? heading : { ...heading, id: idOf(heading.id, repeats) }
  }

  const checkStage = Effect.fnUntraced(function* (tab: Tab, actor: Actor, stage: string) {
    const late = () => ({ reason: `The page did not come to rest at the stage "${stage}".` })
    const arrival = yield* inTab(tab, limits.view, late, async (signal) =>
      arrive(tab, asked, await actor.settle(signal)),
    )
    address = site.addressOf(new URL(arrival.survey.url))
    const heading = headingAt(stage)
    const picture = recipe.evidence.screenshots ? yield* pictureOf(tab) : undefined
    const loads: Array<Seen> = []
    for (let left = checksOf(recipe); left.length > 0; left = loads.at(-1)?.left ?? []) {
      loads.push(yield* runChecks(tab, { ...heading, url: arrival.survey.url }, left, limits))
    }
    log.checked(heading, { ...arrival, actions: [...actor.performed] }, loads, picture)
  })

  const travel = Effect.gen(function* () {
    const tab = yield* user.tab(device)
    const actor = new Actor(tab, recipe, limits)
    const runPromise = yield* FiberSet.makeRuntimePromise<Run, Unreached | void, never>()
    const check = async (stage: string): Promise<void> => {
      const unreached = await runPromise(Effect.catch(checkStage(tab, actor, stage), Effect.succeed))
      if (unreached) throw new Error(unreached.reason)
    }
    const travelled = yield* callStep(
      planned,
      (context) => planned.step.run(planned.options, actor.context({ ...context, ...conditions, check })),
      {
        answer: Answers.Travelled,
      },
    ).pipe(
      Effect.catch((fault) => stoppedBy(tab, fault)),
      Effect.raceFirst(crashOf(tab)),
    )
    return { ...travelled, picture: travelled.outcome === "achieved" ? undefined : yield* pictureOf(tab) }
  })

  const { outcome, reason, unreached, picture } = yield* Effect.catchTag(Effect.scoped(travel), "Unreached", (stop) =>
    Effect.succeed<Travelled & Pick<Unreached, "picture">>({
      outcome: "failed",
      reason: stop.reason,
      picture: stop.picture,
    }),
  )
  const missed = unreached ?? (outcome === "failed" ? ["stopped"] : [])
  missed.forEach((stage, index) => {
    const why =
      index === 0 ? (reason ?? "The journey stopped here.") : `The journey stopped at the stage "${missed[0]}".`
    log.unreached(headingAt(stage), { reason: why, picture: index === 0 ? picture : undefined })
  })
  return log.close({
    journey: { name, step: planned.step.name, ...conditions, outcome, reason, views: log.views.map(({ id }) => id) },
  })
})
