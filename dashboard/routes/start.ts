import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import path from "node:path"
import { nameOf } from "../../engine/cli/scan-recipe.ts"
import { Dashboard } from "../context.ts"
import { findRecipes } from "../find-recipes.ts"
import { BLANK_FORM, faultsOf, formLike, formOf, recipeOf, siteOf } from "../form.ts"
import { startModel, type Filling } from "../pages/start.ts"
import { allRuns, sourceOf } from "../runs.ts"
import { begin, formFields, page, queryFields, type Routes } from "./reply.ts"

const startPage = Effect.fnUntraced(function* (filling: Filling) {
  const { folder, queue } = yield* Dashboard
  const recipes = findRecipes(folder)
  return yield* page("start", startModel(filling, { recipes, audits: queue.audits, runs: yield* allRuns }))
})

const show = Effect.gen(function* () {
  const fields = yield* queryFields
  const like = fields.get("like")
  const form = like === null ? undefined : formLike(yield* sourceOf(like))
  return yield* startPage({ form: form ?? BLANK_FORM, saved: fields.get("saved") })
})

const auditAddress = Effect.gen(function* () {
  const { folder, token } = yield* Dashboard
  const form = formOf(yield* formFields)
  const faults = faultsOf(form, token)
  const site = siteOf(form.address)
  if (site === undefined || Object.keys(faults).length > 0) return yield* startPage({ form, faults })
  const source = { inline: recipeOf(site, form), folder }
  return yield* begin({ name: nameOf(site), note: form.note.trim() || undefined, source })
})

const runRecipe = Effect.gen(function* () {
  const { folder } = yield* Dashboard
  const name = (yield* formFields).get("recipe") ?? ""
  if (findRecipes(folder).includes(name)) return yield* begin({ name, source: { file: path.join(folder, name) } })
  const faults = { recipe: "That recipe is no longer in this folder. Choose another, or enter an address." }
  return yield* startPage({ form: BLANK_FORM, faults })
})

export const startRoutes: Routes = [
  route("GET", "/", show),
  route("POST", "/", auditAddress),
  route("POST", "/recipes", runRecipe),
]
