import type { Outcome } from "../vocabulary.ts"
import type { Acting, Conditions, StepOf } from "./base.ts"
import type { Asking } from "./model.ts"
import type { Audience } from "./variant.ts"

// journey: can a task be done?

export interface JourneyContext extends Acting, Asking, Conditions {
  /**
   * Runs the recipe's checks on the page as it stands and takes its picture, as a view in the state `JOURNEY: STAGE`.
   * Rejects if the page is an error page, or a login page in a journey that did not begin at one.
   */
  readonly check: (stage: string, options?: { readonly mayBeLogin?: boolean }) => Promise<void>
}

export interface Travelled {
  readonly outcome: Outcome
  readonly reason?: string
}

export interface Itinerary extends Audience {
  /** The stages that it means to check. Each that it does not get to is a `failed` view. */
  readonly stages?: ReadonlyArray<string>
}

/**
 * Starts on a blank page, after all pages have been audited, once for each device and user. Its `name` option, if it has
 * one, names the journey. Any outcome but `achieved` makes the run incomplete. If it lets a rejection of `perform` or
 * `check` through, it is `blocked`.
 */
export interface JourneyStep<Options = unknown> extends StepOf<"journey", Options, JourneyContext, Travelled> {
  itinerary?(options: Options): Itinerary
}
