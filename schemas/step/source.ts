import type { SkipCause } from "../vocabulary.ts"
import type { StepOf } from "./base.ts"

// source: which pages?

export interface SourceContext {
  /**
   * A GET with the run's login, which follows redirects, retries passing faults and honours `Retry-After`. It rejects
   * with a sentence that gives the cause, also for an address outside the site and `allow`.
   */
  readonly fetch: (url: string | URL) => Promise<Response>
}

export interface Skip {
  readonly cause: SkipCause
  readonly reason: string
}

export interface SourcePage {
  /** Absolute, or relative to the site. */
  readonly url: string
  /** Where it was discovered. A page without this was asked for by name: no cap applies, and an error status fails. */
  readonly foundOn?: string
  /** Why it is left out, if it is. */
  readonly skip?: Skip
}

export interface Follow {
  /** The most links between a listed page and one that is audited. */
  readonly depth?: number
  /** The most pages of one kind: addresses that differ only in ids, dates or query values. */
  readonly maxPerKind?: number
  /** Judges each link to the site, and each redirect of a discovered page. */
  readonly skip?: (link: { readonly url: URL; readonly name: string }) => Skip | undefined
}

export interface Source {
  readonly pages?: ReadonlyArray<SourcePage>
  /** The users who are to see `pages`. All of them, without it. */
  readonly users?: ReadonlyArray<string>
  /** Also audit the pages that the run's pages link to. */
  readonly follow?: Follow
  /** The page patterns that it keeps to. If the run finds no page that matches one, that is a gap. */
  readonly include?: ReadonlyArray<string>
  /** Whether the recipe keeps the run from a page, so that no check reads it either. `follow.skip` implies it. */
  readonly excludes?: (url: URL) => boolean
  /** The most pages that the run audits besides the named ones, counting the start address. The lowest holds. */
  readonly maxPages?: number
  /** The most pages a second to ask of the site. The lowest holds. */
  readonly rateLimit?: number
  /** What could not be listed. Each makes the run incomplete. */
  readonly gaps?: ReadonlyArray<string>
  readonly notices?: ReadonlyArray<string>
}

export type SourceStep<Options = unknown> = StepOf<"source", Options, SourceContext, Source>
