import * as Effect from "effect/Effect"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as Response from "effect/http/HttpServerResponse"
import { randomBytes, timingSafeEqual } from "node:crypto"
import { PAGE_POLICY, renderPage } from "./pages/render.ts"

// Who gets in. The token is the first segment of every path. It is no cookie, since a browser sends the cookies of a
// host to all of its ports, and so to every development server.

type App<R> = Effect.Effect<Response.HttpServerResponse, never, R>

export interface Door {
  readonly token: string
  readonly address: string
  /** Leads to `address`, once. It is for a browser's command line, which other users of the machine can read. */
  readonly invitation: string
  /** `app` sees only the requests that pass, with the token taken off their path. */
  guard<R>(app: App<R>): App<R | HttpServerRequest>
}

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": PAGE_POLICY,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  // With `no-referrer`, a browser gives the dashboard's own forms the Origin `null`.
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
}

const REFUSAL = {
  title: "This address does not open the dashboard",
  lines: [
    "The dashboard gets a new private address each time it starts, and answers no other site.",
    "Open the whole address that “curbcut dashboard” printed. Your history is kept.",
  ],
}

const newSecret = (): string => randomBytes(16).toString("hex")

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)]
  return a.length === b.length && timingSafeEqual(a, b)
}

/** Another site may link to a page, as any program may. It may not send a form, fetch, or embed. */
function isOwn({ method, headers }: HttpServerRequest): boolean {
  const { host, origin, "sec-fetch-site": site = "none", "sec-fetch-dest": destination } = headers
  if (origin !== undefined) return origin === `http://${host}`
  if (method !== "GET" && method !== "HEAD") return false
  return site === "none" || site === "same-origin" || destination === "document"
}

export function makeDoor(loopback: string, port: number): Door {
  const { origin } = new URL(`http://${loopback}:${port}`)
  // Any other name is one that a site has pointed at this machine.
  const hosts = [loopback, "localhost"].map((name) => new URL(`http://${name}:${port}`).host)
  const [token, ticket] = [newSecret(), newSecret()]
  let isTicketUsed = false

  const refuse = (): App<never> => Effect.succeed(Response.setStatus(Response.html(renderPage("notice", REFUSAL)), 403))

  function admit<R>(request: HttpServerRequest, app: App<R>): App<R> {
    if (!hosts.includes(request.headers["host"] ?? "") || !isOwn(request)) return refuse()
    const [, key = "", rest = ""] = /^\/([^/?]*)\/?(.*)$/.exec(request.url) ?? []
    if (isSame(key, token)) return Effect.provideService(app, HttpServerRequest, request.modify({ url: `/${rest}` }))
    if (isTicketUsed || !isSame(key, ticket)) return refuse()
    isTicketUsed = true
    return Effect.succeed(Response.redirect(`/${token}/`))
  }

  return {
    token,
    address: `${origin}/${token}/`,
    invitation: `${origin}/${ticket}`,
    guard: (app) =>
      HttpServerRequest.use((request) => admit(request, app)).pipe(
        Effect.map((response) => Response.setHeaders(response, { ...HEADERS, ...response.headers })),
      ),
  }
}
