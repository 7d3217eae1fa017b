import type { CDPSession } from "playwright"
import { passStatic, staticPatterns, type Pattern } from "./static-files.ts"
import type { WriteHold } from "./writes.ts"

// What becomes of a tab's requests. Unlike `page.route`, this sees every hop of a redirect and leaves the HTTP cache on.

export interface InterceptionRules {
  readonly origin: string
  /** Sent to `origin` alone. */
  readonly headers: Readonly<Record<string, string>>
}

/** What the tab decides, request by request. */
interface Decisions {
  readonly isHeld: WriteHold["stops"]
  /** Whether the top frame may go there. */
  readonly admits: (url: URL) => boolean
}

/** Has the browser pause the requests that the rules bear on, and no others. */
export function pauseRequests(session: CDPSession, { headers, origin }: InterceptionRules): Promise<unknown> {
  const patterns: Array<Pattern> = [
    { resourceType: "Document" },
    ...staticPatterns(origin),
    ...(Object.keys(headers).length > 0 ? [{ urlPattern: `${origin}/*` }] : []),
  ]
  return session.send("Fetch.enable", { patterns })
}

/** Undefined where the request's own will do. They hold for one hop, so a redirect takes them to no other origin. */
function headersFor(
  url: URL,
  sent: Record<string, string>,
  rules: InterceptionRules,
): Array<{ name: string; value: string }> | undefined {
  const added = url.origin === rules.origin ? Object.entries(rules.headers) : []
  if (added.length === 0) return undefined
  const replaced = new Set(added.map(([name]) => name.toLowerCase()))
  const kept = Object.entries(sent).filter(([name]) => !replaced.has(name.toLowerCase()))
  return [...kept, ...added].map(([name, value]) => ({ name, value }))
}

/** Sends each paused request on, or stops it. */
export function answerPaused(
  session: CDPSession,
  topId: string,
  rules: InterceptionRules,
  { isHeld, admits }: Decisions,
): void {
  session.on("Fetch.requestPaused", (paused) => {
    const { requestId, networkId = requestId, frameId, resourceType, request } = paused
    async function answer(): Promise<unknown> {
      if (paused.responseStatusCode ?? paused.responseErrorReason) return passStatic(session, paused)
      const stop = (): Promise<unknown> => session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      if (isHeld(networkId, request, resourceType)) return stop()
      const url = new URL(request.url)
      if (resourceType === "Document" && frameId === topId && !admits(url)) return stop()
      return session.send("Fetch.continueRequest", { requestId, headers: headersFor(url, request.headers, rules) })
    }
    // The page may be gone by the time that the answer arrives.
    answer().catch(() => {})
  })
}
