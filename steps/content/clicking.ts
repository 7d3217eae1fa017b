import type { CheckContext } from "../../schemas/step.ts"
import { LOADED } from "../../schemas/vocabulary.ts"

// A click changes what other checks would see, so a rule that needs one is put off until they have all had their turn.

/** Ends a rule's first turn. */
export class Deferral extends Error {}

/** False in a state, which a click might undo, and in a journey, which goes on from this page. */
export async function prepareToClick({ view, deferred, holdWrites }: CheckContext): Promise<boolean> {
  if (view.state !== LOADED || view.journey !== undefined) return false
  if (!deferred) throw new Deferral()
  await holdWrites()
  return true
}
