import type { Device } from "../../schemas/results.ts"
import type { Limits } from "../recipe/recipe.ts"

/** In milliseconds. */
export interface ViewLimits {
  /** For a load, for an action with what follows it, and for each check. */
  readonly view: number
  /** For a page to come to rest, and for an action's element to appear. */
  readonly settle: number
}

/** A page that is quick on a real network takes about this much longer on a throttled one. */
const THROTTLED = 4

export function limitsOn({ viewTimeout, settleTimeout }: Limits, { network }: Device): ViewLimits {
  const scale = network ? THROTTLED : 1
  // A page that never rests must still be audited before its deadline.
  return { view: viewTimeout * scale, settle: Math.min(settleTimeout, viewTimeout / 2) * scale }
}
