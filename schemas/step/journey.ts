import type { DeviceMap } from "../device/options.ts"
import type { Journey, Move } from "../results.ts"
import type { Acting, Conditions, StepOf } from "./base.ts"
import type { Asking } from "./model.ts"
import type { Audience } from "./variant.ts"

// journey: can a task be done?

export interface StageOptions {
  readonly mayBeLogin?: boolean
  /**
   * Whether checks that disturb the page may run. By default they do only on a page that has just been loaded, where
   * there is no open menu or half-filled form to lose.
   */
  readonly mayDisturb?: boolean
}

/** What the tab shows, once it is at rest. */
export interface Sight {
  /** Why it is no page to audit, as a sentence: an error status, say. */
  readonly fault?: string
  /** It is a login page, by its form or its address. */
  readonly isLogin?: boolean
  /** It is little but a login form, at an address that is not a login page's. */
  readonly isWall: boolean
  /** The origin that the tab has been kept from going to since it was last looked at. */
  readonly refused?: string
}

export interface JourneyContext extends Acting, Asking, Conditions {
  /**
   * Runs the recipe's checks on the page as it stands and takes its picture, as a view in the state `JOURNEY: STAGE`.
   * Rejects if the page is an error page, or a login page in a journey that did not begin at one. A form that a scripted
   * journey has submitted, and that comes back with 400 or 422, is no error page: `rejection` is then that status.
   */
  readonly check: (stage: string, options?: StageOptions) => Promise<{ readonly rejection?: number | undefined }>
  /** Lets the journey go on after an action that failed. Rejects if the page has stopped answering. */
  readonly look: () => Promise<Sight>
  /** Adds a step to the journey's `moves`, with a picture of the page as it stands. */
  readonly record: (move: Omit<Move, "url" | "view" | "screenshot">, observation?: string) => Promise<void>
  /** Whether the run may go to an address. */
  readonly mayVisit: (url: URL) => boolean
  /** Keeps a value out of every report, picture and prompt. Gives the placeholder that stands for it. */
  readonly keepSecret: (value: string, name: string) => string
  /** A text with placeholders for the run's secrets. */
  readonly conceal: (text: string) => string
}

export type Travelled = Pick<Journey, "outcome" | "reason" | "replay">

export interface Itinerary extends Audience {
  /** The stages that it means to check. Each that it does not get to is a `failed` view. */
  readonly stages?: ReadonlyArray<string>
  /** In place of `devices`: one of the recipe's, a preset, or one of its own. */
  readonly device?: string | DeviceMap
  /** Slows each of its devices. */
  readonly network?: DeviceMap["network"]
  /** How many times it is made. */
  readonly repeat?: number
  /**
   * Its path differs from run to run. Its views and findings then have no part in the status, the gate or a baseline,
   * only `failed` makes the run incomplete, and it is made on the recipe's first device unless it names others.
   */
  readonly isUnscripted?: boolean
  /** Its deadline grows by `limits.viewTimeout` for each. */
  readonly maxSteps?: number
  /** For the results. */
  readonly goal?: string
}

/**
 * Starts on a blank page, after all pages have been audited, once for each device and user. Its `name` option, if it has
 * one, names the journey. Any outcome but `achieved` makes the run incomplete. If it lets a rejection of `perform` or
 * `check` through, it is `blocked`.
 */
export interface JourneyStep<Options = unknown> extends StepOf<"journey", Options, JourneyContext, Travelled> {
  /** Its options are laid over the persona that its `use` option, or else its `name`, stands for. */
  readonly usesPersonas?: boolean
  itinerary?(options: Options): Itinerary
}
