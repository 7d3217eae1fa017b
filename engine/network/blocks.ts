import type { Blocked } from "../../schemas/results.ts"
import type { Refusal } from "./guard.ts"

/** Something that was kept from the run, before it is known in which views. */
export type Block = Omit<Blocked, "views">

/** A page that scans a network must not fill the results. */
export const MOST_BLOCKS = 200

/** The header in which Curbcut's own server says why it keeps a file back. */
export const WITHHELD = "curbcut-withheld"

const allowing = (origin: string): string => `allow: [${JSON.stringify(origin)}]`

/** The origin as `allow` takes it, which is that of a WebSocket's handshake. */
const originOf = (url: URL): string => url.origin.replace(/^ws/, "http")

/** The guard refused a connection. */
export function refused(url: URL, { rule, message }: Refusal): Block {
  const origin = originOf(url)
  return { origin, cause: rule, reason: message, ...(rule === "more-private" && { allowedBy: allowing(origin) }) }
}

/** A tab, or a pop-up, was kept from leaving the origins of the run. */
export function departure({ origin }: URL): Block {
  return { origin, cause: "elsewhere", reason: `${origin} is outside the site`, allowedBy: allowing(origin) }
}

/** As a clause, with the advice after it. */
export function describeBlock({ reason, allowedBy }: Block): string {
  return allowedBy === undefined ? reason : `${reason}. To let it through, add this to the recipe: ${allowedBy}`
}
