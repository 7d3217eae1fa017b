import type { Patch, Trial } from "../explanation.ts"

// The visits that a judge can ask of the engine. Each is a fresh load of a view, as its user, with writes held back.

/** One occurrence of a defect in the results. */
export interface Spot {
  readonly defect: string
  readonly view: string
  readonly selector: string
}

/** Without secrets, scripts, and the values of password and hidden fields. */
export interface Surroundings {
  /** The element, with "…" for what did not fit. */
  readonly markup: string
  /** An ancestor, with "[THE ELEMENT]" in the element's place. */
  readonly around: string
  /** Some of its computed styles. */
  readonly styles: Readonly<Record<string, string>>
}

export type Inspection =
  | { readonly surroundings: Surroundings; readonly reason?: undefined }
  | { readonly surroundings?: undefined; readonly reason: string }

/** Neither rejects for a fault of the site or the browser, nor counts against the step's deadline. */
export interface Trying {
  /** Gives a reason where the element cannot be reached again. The stage of a journey never is. */
  readonly inspect: (spot: Spot) => Promise<Inspection>
  /** Applies a patch to the element, and runs the recipe's checks with and without it. It changes no result. */
  readonly tryPatch: (spot: Spot, patch: Patch) => Promise<Trial>
}
