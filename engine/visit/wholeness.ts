import type { Settled } from "../browser/settle.ts"
import type { Request, Traffic } from "../browser/traffic.ts"
import { asksToWait } from "../network/pace.ts"
import type { Shortfall } from "./unreached.ts"

/** Whether a page that has settled is as its visitors see it. */
export interface Wholeness {
  /** Each makes the view `partial`. */
  readonly unchecked: Array<string>
  readonly notes: ReadonlyArray<string>
  /** Present where another load may bring what was lost. */
  readonly loss?: Pick<Shortfall, "slowDown">
}

const NOUNS: Readonly<Record<string, string>> = { Stylesheet: "stylesheet", Script: "script" }
const MOST_NAMED = 3

const nameOf = ({ type, url }: Request): string => `The ${NOUNS[type] ?? "data"} ${url.slice(0, 200)}`

export function wholenessOf(traffic: Traffic, { isAtRest, looksUnfinished }: Settled): Wholeness {
  const { lost, unanswered } = traffic
  const waiting = unanswered.filter((request) => traffic.isData(request))
  const missing = [...lost, ...unanswered.filter((request) => traffic.isEssential(request) && !traffic.isData(request))]
  const unchecked = missing
    .map(
      (request) =>
        `${nameOf(request)} was lost: ${traffic.faultOf(request)}. The page may not be as its visitors see it.`,
    )
    .sort()
    .slice(0, MOST_NAMED)
  if (looksUnfinished) {
    const awaited = waiting[0] ? `, waiting for ${waiting[0].url.slice(0, 200)}` : ""
    unchecked.push(
      `The page still showed that it was loading${awaited}. If it needs longer, raise limits.settleTimeout.`,
    )
  }

  // A request that is never answered, on a page that looks complete, is a long poll. Later pages need not wait for it.
  const endless = looksUnfinished
    ? []
    : unanswered.filter((request) => !missing.includes(request) && request.type !== "Document")
  for (const request of endless) traffic.learnEndless(request)
  const notes = endless
    .map(({ url }) => `${url.slice(0, 200)} never finished loading.`)
    .sort()
    .slice(0, MOST_NAMED)
  if (!isAtRest && notes.length === 0 && !looksUnfinished) notes.push("The page never came to rest.")

  const own = traffic.ownLosses
  const throttled = own.find(({ response }) => asksToWait(response?.status ?? 0))?.response
  const slowDown = throttled && { retryAfter: throttled.headers["retry-after"] }
  return { unchecked, notes, loss: own.length > 0 ? { slowDown } : undefined }
}
