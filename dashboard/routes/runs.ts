import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import { loadResults } from "../../engine/store/history.ts"
import { isActive } from "../audit.ts"
import { Dashboard } from "../context.ts"
import { runModel } from "../pages/run.ts"
import { stoppedModel } from "../pages/stopped.ts"
import { runWithId, sourceOf } from "../runs.ts"
import { begin, notFound, page, parameter, seeOther, type Routes } from "./reply.ts"

const asked = Effect.gen(function* () {
  const id = yield* parameter("id")
  return { run: yield* runWithId(id), source: yield* sourceOf(id) }
})

const show = Effect.gen(function* () {
  const { queue, token } = yield* Dashboard
  const { run, source } = yield* asked
  if (!run) return yield* notFound
  const results = yield* loadResults(run.id)
  if (results) return yield* page("run", runModel(results, source, `/${token}`))
  const audit = queue.audits.findLast((each) => each.run === run.id)
  if (audit && isActive(audit)) return yield* seeOther(`/audits/${audit.number}`)
  return yield* page("stopped", stoppedModel({ audit, run, canRepeat: source !== undefined }))
})

const again = Effect.flatMap(asked, ({ run, source }) => (run && source ? begin({ name: run.name, source }) : notFound))

const resume = Effect.flatMap(asked, ({ run, source }) => {
  if (!run || !source) return notFound
  const { id, name, note, status } = run
  return status === "unfinished" ? begin({ name, note, resume: id }) : seeOther(`/runs/${id}`)
})

export const runRoutes: Routes = [
  route("GET", "/runs/:id", show),
  route("POST", "/runs/:id/again", again),
  route("POST", "/runs/:id/resume", resume),
]
