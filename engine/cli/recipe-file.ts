import path from "node:path"
import * as Effect from "effect/Effect"
import type { RecipeError } from "../recipe/problems.ts"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { argument, textFlag } from "./flags.ts"
import { locateSite } from "./site.ts"
import { Wiring } from "./wiring.ts"

// How a command names a recipe's file, and reads it.

export const DEFAULT_RECIPE = "curbcut.yaml"

export const recipeInputs = {
  recipe: argument("recipe", "The recipe's file", DEFAULT_RECIPE),
  site: textFlag("site", "ADDRESS|PATH", "Use this site in place of the recipe's, such as a preview"),
}

export function recipeSource({ recipe, site }: { recipe: string; site: string | undefined }): RecipeSource {
  const file = path.resolve(recipe)
  return site === undefined ? { file } : { file, site: locateSite(site).location }
}

export const readRecipe: (source: RecipeSource, env: NodeJS.ProcessEnv) => Effect.Effect<Recipe, RecipeError, Wiring> =
  Effect.fnUntraced(function* (source, env) {
    const builtIns = yield* (yield* Wiring).builtIns
    const { loadRecipe } = yield* Effect.promise(() => import("../recipe/load.ts"))
    return yield* loadRecipe(source, builtIns, env)
  })
