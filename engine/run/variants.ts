import * as Effect from "effect/Effect"
import { DESKTOP } from "../../schemas/desktop.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, orGap } from "../calls/call.ts"
import { CurbcutError } from "../errors.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { Run } from "./current.ts"
import type { Variants } from "./plan.ts"

export const variantsOf: Effect.Effect<Variants, CurbcutError, Run> = Effect.gen(function* () {
  const { recipe } = yield* Run
  const given = yield* Effect.forEach(stepsOf(recipe, "variant"), (planned) =>
    callStep(planned, (context) => planned.step.run(planned.options, context), { answer: Answers.Variants }).pipe(
      orGap(planned),
      Effect.map((variants) => ({ planned, ...variants })),
    ),
  )
  const devices = given.flatMap((each) => each.devices ?? [])
  const states = given.flatMap(({ planned, states = [] }) => states.map((state) => ({ planned, state })))
  for (const [noun, names] of [
    ["device", devices.map(({ name }) => name)],
    ["state", [LOADED, ...states.map(({ state }) => state.name)]],
  ] as const) {
    const twice = names.find((name, index) => names.indexOf(name) < index)
    if (twice !== undefined)
      return yield* new CurbcutError({
        message: `More than one ${noun} is named "${twice}". Give each a name of its own.`,
      })
  }
  return {
    devices: new Map((devices.length > 0 ? devices : [DESKTOP]).map((device) => [device.name, device])),
    states,
    explorers: given.flatMap(({ planned, explorer }) => (explorer ? [{ planned, explorer }] : [])),
  }
})
