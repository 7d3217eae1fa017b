import * as Effect from "effect/Effect"
import type { PageScript } from "../../schemas/frame.ts"
import type { StageOptions } from "../../schemas/step.ts"
import placeSource from "../browser/page/place.ts?script"
import type * as Placing from "../browser/page/place.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import type { Actor } from "./acting.ts"
import { checksOf, runChecks, type Check, type Seen } from "./checks.ts"
import type { ViewLimits } from "./limits.ts"
import type { Arrival } from "./load.ts"
import type { Heading } from "./log.ts"
import { ifWilling } from "./picture.ts"

// The checks at one stage of a journey. There is no clean start after them, since the journey goes on from this page.

const placing: PageScript<typeof Placing> = { source: placeSource }

function rulesOf({ step, options }: Check, { standard }: Recipe): Array<string> {
  return (step.rules?.(options, { standard }) ?? []).map(({ rule }) => `${step.name}/${rule}`)
}

export const checkStage = Effect.fnUntraced(function* (
  { tab, survey }: Arrival,
  actor: Actor,
  heading: Heading,
  limits: ViewLimits,
  { mayDisturb = actor.isUntouched && survey.modal === undefined }: StageOptions,
) {
  const { recipe } = yield* Run
  const { due = [], spared = [] } = Object.groupBy(checksOf(recipe), ({ step }) =>
    step.disturbs && !mayDisturb ? "spared" : "due",
  )
  const { top } = tab.documents
  const disturbs = due.some(({ step }) => step.disturbs)
  const place = disturbs ? yield* ifWilling(tab, () => top.call(placing, "placeOf")) : undefined

  const { mayLoad } = tab
  tab.mayLoad = () => false
  const loads: Array<Seen> = []
  yield* Effect.gen(function* () {
    // With no check due, this still gives a load, to which the rules that were spared belong.
    do {
      const left = loads.at(-1)?.left ?? due
      loads.push(yield* runChecks(tab, { ...heading, url: survey.url }, left, limits, loads))
    } while (loads.at(-1)?.left.length)
    if (place) yield* ifWilling(tab, () => top.call(placing, "returnTo", place))
  }).pipe(Effect.ensuring(Effect.sync(() => (tab.mayLoad = mayLoad))))

  loads[0]?.omitted.push(...spared.flatMap((check) => rulesOf(check, recipe)))
  return { loads, spared: spared.length > 0 ? spared.map(({ step }) => step.name) : undefined }
})
