import type { SavedLogin } from "../login.ts"
import type { Acting, Looking, StepContext, StepOf } from "./base.ts"

// access: as whom?

/** One user. What several steps give for one name is combined. */
export interface Access {
  readonly user?: string
  /** Sent to the site's origin alone. */
  readonly headers?: Readonly<Record<string, string>>
  readonly saved?: SavedLogin
  /** Adds to `saved`, on a blank page of the site's origin. It runs before any step's `signIn`. */
  prepare?(context: Acting & StepContext): void | Promise<void>
  /**
   * Starts on a blank page, which has `headers` and `saved` and may go to any origin. The cookies and storage that it
   * leaves are the start of every visit. It is called again when the login is lost.
   */
  signIn?(context: Acting & StepContext): void | Promise<void>
  /** What `signIn` left on another day. While the site accepts it, `signIn` is not called. */
  readonly earlier?: SavedLogin
  /** Whether a settled page shows the user as signed in. A page may lack that and still be the one asked for. */
  isSignedIn?(context: Looking & StepContext): boolean | Promise<boolean>
  /** What `isSignedIn` looks for, as messages should name it. */
  readonly mark?: string
  /** The address of the login page, which is no wall when it is asked for. */
  readonly loginPage?: string
  /** Where the login is tested. By default, where `signIn` ends, or else the start address. */
  readonly home?: string
}

export interface AccessContext {
  /** The site's cookies and storage in a copy of a Chrome profile. */
  readonly readProfile: (folder: string) => Promise<SavedLogin>
}

export interface AccessStep<Options = unknown> extends StepOf<"access", Options, AccessContext, Access> {
  /** The options whose values the results must not show. Without this list, they show none of its options. */
  readonly secrets?: ReadonlyArray<string>
}
