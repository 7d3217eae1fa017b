import * as Effect from "effect/Effect"
import { isWeb } from "../../schemas/web.ts"
import { ask } from "../network/ask.ts"
import { redirectOf } from "../network/client.ts"
import type { Gateway } from "../network/gateway.ts"
import { asksToWait, type Pace } from "../network/pace.ts"

const MAX_REDIRECTS = 5
const HEAD_REFUSED = new Set([400, 403, 404, 405, 501])
const LOOPBACK_ADDRESS = /^(127(\.\d+){3}|\[::1\])$/

export function isSameButForWww(a: URL, b: URL): boolean {
  return a.hostname.replace(/^www\./, "") === b.hostname.replace(/^www\./, "")
}

/**
 * The origins that `start` passes through as it redirects to https, or to or from www: its own first, and the site's
 * last. A fault only ends the search, since the visit will report it.
 */
export const originsOf: (start: URL, gateway: Gateway, pace: Pace) => Effect.Effect<Array<string>> = Effect.fnUntraced(
  function* (start, gateway, pace) {
    const origins = [start.origin]
    const follow = async (signal: AbortSignal): Promise<void> => {
      let url = start
      for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
        await pace.turn(signal)
        const head = await ask(url, { method: "HEAD" }, gateway, signal)
        const response = HEAD_REFUSED.has(head.statusCode ?? 0)
          ? await ask(url, { method: "GET" }, gateway, signal)
          : head
        const { statusCode = 0, headers } = response
        if (asksToWait(statusCode)) pace.hold(headers["retry-after"], 0)
        const next = redirectOf(url, statusCode, headers.location)
        if (next === undefined || !staysOnSite(url, next)) return
        origins.push(next.origin)
        gateway.moveSite(next)
        url = next
      }
    }
    if (mayMove(start)) yield* Effect.tryPromise(follow).pipe(Effect.timeout("10 seconds"), Effect.ignore)
    return origins
  },
)

function mayMove({ hostname, protocol }: URL): boolean {
  return !LOOPBACK_ADDRESS.test(hostname) && !(hostname === "localhost" && protocol === "https:")
}

function staysOnSite(from: URL, to: URL): boolean {
  if (!isWeb(to) || !isSameButForWww(from, to)) return false
  // Another port is another site, unless it is where https is served.
  return from.protocol === to.protocol ? from.port === to.port : to.protocol === "https:"
}
