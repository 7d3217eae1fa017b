import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import { isFinished } from "../../engine/history/listing.ts"
import { loadResults } from "../../engine/store/history.ts"
import { Dashboard } from "../context.ts"
import { comparisonModel, pairModel } from "../pages/comparison.ts"
import { historyModel, siteModel } from "../pages/history.ts"
import { allRuns } from "../runs.ts"
import { notFound, page, queryFields, type Routes } from "./reply.ts"

const history = Effect.flatMap(allRuns, (runs) => page("history", historyModel(runs)))

const site = Effect.gen(function* () {
  const fields = yield* queryFields
  const runs = (yield* allRuns).filter(({ name }) => name === fields.get("name"))
  const model = siteModel(runs, fields.get("from"))
  return yield* model ? page("site", model) : notFound
})

const compare = Effect.gen(function* () {
  const { token } = yield* Dashboard
  const fields = yield* queryFields
  const runs = (yield* allRuns).filter(isFinished)
  const pair = { before: fields.get("before"), after: fields.get("after") }
  if (pair.before === null || pair.after === null) return yield* page("compare", pairModel(runs, pair))

  const [one, other] = yield* Effect.all([loadResults(pair.before), loadResults(pair.after)])
  if (!one || !other || pair.before === pair.after) {
    const fault = one && other ? "Choose two different runs." : "That run is not in the history. Choose another."
    const faults = { [one ? "after" : "before"]: fault }
    return yield* page("compare", { ...pairModel(runs, pair), faults })
  }
  const [before, after] = one.run.startedAt <= other.run.startedAt ? [one, other] : [other, one]
  const form = pairModel(runs, { before: before.run.id, after: after.run.id })
  return yield* page("compare", { ...form, ...comparisonModel(before, after, `/${token}`) })
})

export const historyRoutes: Routes = [
  route("GET", "/history", history),
  route("GET", "/site", site),
  route("GET", "/compare", compare),
]
