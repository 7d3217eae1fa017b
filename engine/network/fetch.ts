import type { Socket } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { messageOf } from "../errors.ts"
import { withoutCredentials } from "../site/address.ts"
import { redirectOf, USER_AGENT } from "./client.ts"
import { codeOf } from "./dial.ts"
import type { Gateway } from "./gateway.ts"
import { asksToWait, type Pace } from "./pace.ts"

export interface FetchOptions {
  readonly gateway: Gateway
  readonly pace: Pace
  readonly mayVisit: (url: URL) => boolean
  readonly headersFor: (url: URL) => Record<string, string>
  /** Is told the `Set-Cookie` headers of each answer. */
  readonly onCookies?: (url: URL, headers: ReadonlyArray<string>) => void
  readonly retries: number
  /** In milliseconds: the longest that a server may stay silent, before its answer or within it. */
  readonly timeout?: number
}

export type Fetch = (url: URL, signal: AbortSignal) => Promise<Response>

/** `own` are headers for this request alone. */
export type Get = (url: URL, signal: AbortSignal, own?: Readonly<Record<string, string>>) => Promise<Response>

/** As many as a browser follows. */
const MAX_REDIRECTS = 20
const TIMEOUT_MS = 20_000
const FIRST_PAUSE_MS = 250
const LONGEST_PAUSE_MS = 4000

/** The engine's own GET: `SourceContext.fetch`. Its connections end with the gateway. */
export function makeFetch(options: FetchOptions): Fetch {
  const { gateway, pace, mayVisit, retries } = options
  let loading: Promise<Fetch> | undefined

  async function getWithRetries(url: URL, signal: AbortSignal): Promise<Response> {
    const get = await (loading ??= makeGet(options))
    for (let attempt = 0; ; attempt++) {
      const isLast = attempt >= retries
      await pace.turn(signal)
      const response = await get(url, signal).catch((cause: unknown) => {
        signal.throwIfAborted()
        const reason = gateway.faultOf(url) ?? reasonOf(cause)
        if (isLast || gateway.blockOf(url)) throw new Error(`${url.href} could not be fetched: ${reason}.`, { cause })
      })
      if (response && asksToWait(response.status)) {
        const isHeld = pace.hold(response.headers.get("retry-after") ?? undefined, attempt)
        if (isLast || !isHeld) return response
      } else if (response && (isLast || response.status < 500)) {
        return response
      }
      await discard(response)
      await sleep(Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS), undefined, { signal })
    }
  }

  return async (address, signal) => {
    const first = withoutCredentials(address)
    let url = first
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      if (!mayVisit(url)) throw new Error(outside(first, url))
      const response = await getWithRetries(url, signal)
      const next = redirectOf(url, response.status, response.headers.get("location"))
      if (next === undefined) return response
      await discard(response)
      url = withoutCredentials(next)
    }
    throw new Error(`${first.href} redirects more than ${MAX_REDIRECTS} times.`)
  }
}

/** One request, with no redirect followed. */
export async function makeGet({
  gateway,
  headersFor,
  onCookies,
  timeout = TIMEOUT_MS,
}: Pick<FetchOptions, "gateway" | "headersFor" | "onCookies" | "timeout">): Promise<Get> {
  const { Agent, fetch, Headers } = await import("undici")
  const dispatcher = new Agent({
    headersTimeout: timeout,
    bodyTimeout: timeout,
    connect: ({ protocol, host }, done) => {
      gateway.connect(new URL(`${protocol}//${host}`)).then(
        (socket) => done(null, socket as Socket),
        (error: Error) => done(error, null),
      )
    },
  })
  return async (url, signal, own) => {
    const headers = new Headers({ "user-agent": USER_AGENT })
    for (const [name, value] of Object.entries({ ...headersFor(url), ...own })) {
      try {
        headers.set(name, value)
      } catch {
        // The error that is caught quotes the value, which may be a secret.
        throw new Error(`the header ${JSON.stringify(name)} holds a character that HTTP does not allow`)
      }
    }
    const response = await fetch(url, { dispatcher, headers, redirect: "manual", signal })
    onCookies?.(url, response.headers.getSetCookie())
    return response as unknown as Response
  }
}

/** Frees the connection. A body that has already broken off is no matter. */
async function discard(response: Response | void): Promise<void> {
  await response?.body?.cancel().catch(() => {})
}

function outside(first: URL, url: URL): string {
  const subject = url === first ? url.href : `${first.href} redirects to ${url.href}, which`
  const advice = url.protocol.startsWith("http") ? ` To go there, add ${url.origin} to "allow".` : ""
  return `${subject} is outside the site.${advice}`
}

function reasonOf(thrown: unknown): string {
  // `fetch` says "fetch failed" of everything, and keeps the fault as the cause.
  const fault = thrown instanceof TypeError && thrown.cause !== undefined ? thrown.cause : thrown
  switch (codeOf(fault)) {
    case "UND_ERR_HEADERS_TIMEOUT":
      return "the server did not answer in time"
    case "UND_ERR_SOCKET":
    case "ECONNRESET":
    case "EPIPE":
      return "the server dropped the connection"
    default:
      return messageOf(fault)
  }
}
