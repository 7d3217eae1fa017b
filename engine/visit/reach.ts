import * as Effect from "effect/Effect"
import type { Acting, Opened, StepContext } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import { callStep, type CallOptions } from "../calls/call.ts"
import { Stopwatch } from "../calls/stopwatch.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { Actor, stoppedBy, turnIn } from "./acting.ts"
import { judgeWall, type Asked } from "./landing.ts"
import type { ViewLimits } from "./limits.ts"
import { arrive, load, type Arrival } from "./load.ts"
import { pictureOf } from "./picture.ts"
import { crashOf, inTab, Unreached } from "./unreached.ts"

type Act<A> = (context: Acting & StepContext) => A | Promise<A>

/** How a step gets from a blank tab to a state. */
export interface Route extends Omit<CallOptions, "stopwatch"> {
  readonly planned: PlannedStep
  readonly before?: Act<void>
  /** Undefined means that there is no such state. */
  readonly reach: Act<Opened | undefined>
}

export const reachState = Effect.fnUntraced(function* (
  tab: Tab,
  asked: Asked,
  limits: ViewLimits,
  { planned, before, reach, ...options }: Route,
): Effect.fn.Return<Arrival, Unreached, Run> {
  const { recipe, pace } = yield* Run
  const stopwatch = new Stopwatch()
  const actor = new Actor(tab, recipe, limits, turnIn(pace, stopwatch))
  const actions = actor.performed
  const act = <A>(part: Act<A>, callOptions?: CallOptions): Effect.Effect<A, Unreached, Run> => {
    const onSite = async (context: StepContext): Promise<A> => {
      const answer = await part(actor.context(context))
      actor.assertOnSite()
      return answer
    }
    return callStep(planned, onSite, { ...callOptions, stopwatch }).pipe(
      Effect.catch((fault) => stoppedBy(tab, fault)),
      Effect.raceFirst(crashOf(tab)),
      Effect.mapError(
        ({ reason, retry, picture }) => new Unreached({ reason, retry, picture, actions, doubtsLogin: true }),
      ),
    )
  }

  if (before) yield* act(before)
  yield* load(tab, asked, limits)
  const loaded = tab.documents.top
  yield* actor.listen
  const opened = yield* act(reach, options)
  if (!opened) return yield* new Unreached({ reason: "Nothing opened.", isNoState: true })
  if (opened.skip) return yield* new Unreached({ reason: opened.skip.reason, skip: opened.skip.cause, actions })

  const late = () => ({ reason: "The page did not come to rest after the state's actions." })
  const arrival = yield* inTab(tab, limits.view, late, async (signal) => {
    const settled = await actor.settle(signal)
    const arrived = await arrive(tab, { ...asked, isNamed: true, isSubmitted: actor.hasSubmitted }, settled)
    // A link to the login page asks for it. Any other address that ends there has met a wall.
    const { top } = tab.documents
    const followed = top === loaded ? undefined : tab.traffic.document(top.loaderId)?.askedUrl
    const wall = followed && judgeWall({ ...asked, url: new URL(followed), isNamed: true }, arrived.survey)
    if (wall) throw new Unreached(wall)
    return arrived
  }).pipe(
    Effect.catch((stop) => Effect.flatMap(pictureOf(tab), (picture) => Object.assign(stop, { picture, actions }))),
  )
  const { heard, unheard } = yield* actor.heard
  return { ...arrival, actions, heard, unchecked: [...arrival.unchecked, ...unheard, ...(opened.unchecked ?? [])] }
})
