import type { Checked, Link } from "../../schemas/step.ts"
import type { Seen } from "../visit/checks.ts"
import type { Arrival } from "../visit/load.ts"
import type { Resource } from "./resources.ts"

/** A page that a check has read with `readLinked`. */
export interface LinkedRead extends Pick<Link, "name"> {
  readonly url: string
  readonly digest: string
}

/** What is kept of one audited view. */
export interface Entry {
  /** The digest of the view's proof. */
  readonly proof: string
  readonly resources: ReadonlyArray<Resource>
  /** What the checks made the browser fetch besides, as by resizing the page. */
  readonly later: ReadonlyArray<Resource>
  readonly linked: ReadonlyArray<LinkedRead>
  /** It holds on this origin alone. */
  readonly namesHost: boolean
  /**
   * How the next run tries to prove it. A try over HTTP that fails costs the site a request, so a page that has just
   * `changed` is loaded in the browser until it has stayed the same once.
   */
  readonly route: "http" | "changed" | "browser"
  readonly survey: Arrival["survey"]
  /** What the visit wanted of the view besides: its links and openings. */
  readonly extra?: unknown
  /** Where every check can be reused: all that came of them. */
  readonly loads?: ReadonlyArray<Seen>
  /** Otherwise the answers of the first checks, in order. Each element's `index` is its place in the top document. */
  readonly answers: ReadonlyArray<Checked | null>
}
