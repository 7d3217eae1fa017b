import type { Device } from "../results.ts"
import type { Acting, Conditions, Held, Looking, StepContext, StepOf } from "./base.ts"
import type { Skip } from "./source.ts"

// variant: on what, in which states?

/** The devices and users that something is for, by name. Without a list, all of them. An unknown name is an error. */
export interface Audience {
  readonly devices?: ReadonlyArray<string>
  readonly users?: ReadonlyArray<string>
}

export interface State extends Audience {
  readonly name: string
  /** Page patterns. One that no view matches is a gap, and a plain address is audited even if no source lists it. */
  readonly pages?: ReadonlyArray<string>
  /** Narrows the views that have this state further. */
  on?(view: { readonly url: URL } & Conditions): boolean
  /** Runs before the page is loaded, on a blank page of the site's origin: the place to fill its storage. */
  before?(context: Acting & StepContext): void | Promise<void>
  /** Starts from a clean load. If it throws, the view is `failed`. */
  reach(context: Acting & StepContext): void | Promise<void>
}

/** Something on a page that may lead to a state. It is stored as JSON. */
export interface Opening {
  /** Openings with one key are one widget, which is opened on one of its pages. */
  readonly key: string
  /** The state's name. It is numbered if its page has another of that name. */
  readonly name: string
  /** Openings that look alike. Under a budget, each family has one tried before any has a second. */
  readonly family?: string
  /** The turns that it sits out under a budget, as one does that is unlikely to open, or costly to audit. */
  readonly delay?: number
  /** Why it is not to be tried, if it is not. */
  readonly skip?: Skip
  readonly data?: unknown
}

export interface Opened {
  /** Why the state is not audited, if it is not. */
  readonly skip?: Skip
  /** What is missing from it, each as a sentence. Any makes the view `partial`. */
  readonly unchecked?: ReadonlyArray<string>
}

/** Nobody spelt out the actions, so writes are held back, and the tab does not leave the page. */
export interface OpenContext extends Acting {
  /** What has been held back since the page was loaded. */
  readonly held: () => Promise<Held>
}

/** Finds states unaided. They are opened once all pages have been visited, so the choice does not depend on order. */
export interface Explorer {
  /** The most openings to try, for each device and user. */
  readonly maxStates: number
  /** The page patterns that `find` keeps to. If the run visits no page that matches one, that is a gap. */
  readonly pages?: ReadonlyArray<string>
  /** Looks at each page as loaded, and at each state that it has opened, which is then `within`. It changes nothing. */
  find(
    context: Looking & StepContext & { readonly url: URL; readonly within?: Opening },
  ): Promise<ReadonlyArray<Opening>>
  /** Starts from a clean load. Undefined means that nothing opened, and then there is no view. */
  open(opening: Opening, context: OpenContext & StepContext): Promise<Opened | undefined>
}

export interface Variants {
  readonly devices?: ReadonlyArray<Device>
  readonly states?: ReadonlyArray<State>
  readonly explorer?: Explorer
}

export type VariantStep<Options = unknown> = StepOf<"variant", Options, object, Variants>
