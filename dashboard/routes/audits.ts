import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import * as Response from "effect/http/HttpServerResponse"
import { isActive } from "../audit.ts"
import { Dashboard } from "../context.ts"
import { progressModel, standingOf } from "../pages/progress.ts"
import { stoppedModel } from "../pages/stopped.ts"
import { runWithId } from "../runs.ts"
import { begin, notFound, page, parameter, seeOther, type Routes } from "./reply.ts"

/** After it, the page of the audit says that it is stopping. */
const PATIENCE = "5 seconds"

const asked = Effect.gen(function* () {
  const { queue } = yield* Dashboard
  const number = Number(yield* parameter("number"))
  return { queue, audit: queue.audits.find((each) => each.number === number) }
})

const show = Effect.gen(function* () {
  const { queue, audit } = yield* asked
  if (!audit) return yield* notFound
  if (isActive(audit)) return yield* page("progress", progressModel(audit, queue.audits))
  const run = yield* runWithId(audit.run)
  return yield* run ? seeOther(`/runs/${run.id}`) : page("stopped", stoppedModel({ audit }))
})

const standing = Effect.gen(function* () {
  const { queue, audit } = yield* asked
  return audit ? Response.jsonUnsafe(standingOf(audit, queue.audits)) : yield* notFound
})

const cancel = Effect.gen(function* () {
  const { queue, audit } = yield* asked
  if (!audit) return yield* notFound
  yield* Effect.timeoutOption(queue.cancel(audit), PATIENCE)
  return yield* seeOther(`/audits/${audit.number}`)
})

const again = Effect.flatMap(asked, ({ audit }) => (audit ? begin(audit.subject) : notFound))

export const auditRoutes: Routes = [
  route("GET", "/audits/:number", show),
  route("GET", "/audits/:number/progress", standing),
  route("POST", "/audits/:number/cancel", cancel),
  route("POST", "/audits/:number/again", again),
]
