import * as Effect from "effect/Effect"
import { route } from "effect/http/HttpRouter"
import { Dashboard } from "../context.ts"
import { runWithId, sourceOf } from "../runs.ts"
import { freeName, recipeText, saveRecipe } from "../save-recipe.ts"
import { formFields, notFound, page, parameter, seeOther, type Routes } from "./reply.ts"

// "Save as a recipe", for a run that had no recipe file.

const draft = Effect.gen(function* () {
  const { folder } = yield* Dashboard
  const id = yield* parameter("id")
  const [run, source] = yield* Effect.all([runWithId(id), sourceOf(id)])
  if (!run || !source || "file" in source) return undefined
  const text = recipeText(source.inline, folder)
  return { title: "Save as a recipe", id, name: run.name, text, folder }
})

const show = Effect.flatMap(draft, (model) =>
  model ? page("save", { ...model, file: freeName(model.name, model.folder) }) : notFound,
)

const save = Effect.gen(function* () {
  const model = yield* draft
  if (!model) return yield* notFound
  const file = (yield* formFields).get("file") ?? ""
  const saved = saveRecipe(file, model.text, model.folder)
  if ("fault" in saved) return yield* page("save", { ...model, file, faults: { file: saved.fault } })
  return yield* seeOther(`/?saved=${encodeURIComponent(saved.file)}`)
})

export const recipeRoutes: Routes = [route("GET", "/runs/:id/recipe", show), route("POST", "/runs/:id/recipe", save)]
