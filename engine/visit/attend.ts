import * as Effect from "effect/Effect"
import { sentence } from "../../schemas/sentence.ts"
import { Run } from "../run/current.ts"
import { Actor } from "./acting.ts"
import { nothingSeen } from "./checks.ts"
import type { ViewLimits } from "./limits.ts"
import type { Arrival } from "./load.ts"
import { Seat, type Attendant } from "./seat.ts"
import { Unreached } from "./unreached.ts"

/** Hands a view to a command. What that does may not be fit to repeat, so its failure is final. */
export const attend = Effect.fnUntraced(function* (
  attendant: Attendant,
  arrival: Arrival,
  view: Seat["view"],
  limits: ViewLimits,
) {
  const { recipe, site } = yield* Run
  const context = { site: site.start, folder: process.cwd(), signal: yield* Effect.abortSignal }
  const seat = new Seat({ view, arrival, site, limits, context, actor: new Actor(arrival.tab, recipe, limits) })
  const unchecked = yield* Effect.mapError(
    attendant(seat),
    ({ message }) => new Unreached({ reason: sentence(message) }),
  )
  return { ...nothingSeen(), unchecked: [...unchecked] }
}, Effect.scoped)
