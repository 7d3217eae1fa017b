import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as HttpRouter from "effect/http/HttpRouter"
import { isHttpServerError } from "effect/http/HttpServerError"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as Response from "effect/http/HttpServerResponse"
import { messageOf } from "../../engine/errors.ts"
import { withoutPasswords } from "../../engine/store/location.ts"
import type { Store } from "../../engine/store/store.ts"
import type { Subject } from "../audit.ts"
import { Dashboard } from "../context.ts"
import { renderPage, type PageModel, type PageName } from "../pages/render.ts"

// What the routes read from a request, and what they answer with.

export type Reply = Effect.Effect<Response.HttpServerResponse, never, Dashboard>
export type Routes = ReadonlyArray<HttpRouter.Route<unknown, Dashboard | Store>>

export const page = (name: PageName, model: PageModel, status = 200): Reply =>
  Dashboard.useSync(({ token, folder }) =>
    Response.setStatus(Response.html(renderPage(name, { ...model, base: `/${token}`, folder })), status),
  )

export const seeOther = (path: string): Reply =>
  Dashboard.useSync(({ token }) => Response.redirect(`/${token}${path}`, { status: 303 }))

/** Queues an audit, and goes to its progress. */
export const begin = (subject: Subject): Reply =>
  Dashboard.use(({ queue }) => seeOther(`/audits/${queue.add(subject).number}`))

export const notFound: Reply = page(
  "notice",
  { title: "There is no such page", lines: ["If it was a run, that may have been deleted from the history."] },
  404,
)

/** A fault, as of the store, ends its request and not the dashboard. */
export const withFaultPage = <E, R>(
  app: Effect.Effect<Response.HttpServerResponse, E, R>,
): Effect.Effect<Response.HttpServerResponse, never, R | Dashboard> =>
  Effect.catchCause(app, (cause) => {
    const fault = Cause.squash(cause)
    if (isHttpServerError(fault) && fault.reason._tag === "RouteNotFound") return notFound
    if (
      isHttpServerError(fault) &&
      fault.reason._tag === "RequestParseError" &&
      fault.reason.reason === "BodyTooLarge"
    ) {
      return page("notice", { title: "That is too much text", lines: ["Go back, and shorten what you entered."] }, 413)
    }
    const reason = withoutPasswords(messageOf(fault))
    const lines = [reason, "Go back and try again. If it happens again, restart the dashboard."]
    return page("notice", { title: "The dashboard could not do that", lines }, 500)
  })

export const parameter = (name: string): Effect.Effect<string, never, HttpRouter.RouteContext> =>
  Effect.map(HttpRouter.params, (all) => all[name] ?? "")

export const queryFields: Effect.Effect<URLSearchParams, never, HttpServerRequest> = HttpServerRequest.useSync(
  ({ url }) => new URLSearchParams(/\?.*/.exec(url)?.[0]),
)

export const formFields: Effect.Effect<URLSearchParams, never, HttpServerRequest> = HttpServerRequest.use(({ text }) =>
  Effect.map(Effect.orDie(text), (body) => new URLSearchParams(body)),
)
