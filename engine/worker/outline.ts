import * as Effect from "effect/Effect"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import type { Listing } from "../run/sources.ts"
import type { Order } from "./order.ts"

/** What two processes must agree on. A gap of a source that judges links, such as an unread robots.txt, changes those. */
export const outlineOf = Effect.fnUntraced(function* (
  { remarks }: Pick<Listing, "remarks">,
  followers: ReadonlyArray<string>,
): Effect.fn.Return<Order["plan"], never, Run | Plan> {
  const { secrets } = yield* Run
  const { users, devices, states } = yield* Plan
  const sealed = (names: Iterable<string>): Array<string> => Array.from(names, (name) => secrets.seal(name))
  return {
    users: sealed(users.keys()),
    devices: sealed(devices.keys()),
    states: sealed(states.map(({ state }) => state.name)),
    gaps: remarks.gaps.filter(({ step = "" }) => followers.includes(step)).length,
  }
})
