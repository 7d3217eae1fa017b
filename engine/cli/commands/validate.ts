import * as Effect from "effect/Effect"
import { EXIT } from "../../../schemas/exit-code.ts"
import { STEP_KINDS } from "../../../schemas/vocabulary.ts"
import type { Problem } from "../../recipe/problems.ts"
import { defineCommand } from "../command.ts"
import { anyNumberOf, argument, json } from "../flags.ts"
import { DEFAULT_RECIPE, readRecipe, recipeInputs, recipeSource } from "../recipe-file.ts"
import { exitWith, print, printJson, tell } from "../terminal.ts"

export const validate = defineCommand({
  name: "validate",
  description: "Check recipes for mistakes, with no browser and no request",
  inputs: {
    recipes: anyNumberOf(argument("recipe", `The recipes' files, by default ${DEFAULT_RECIPE}`)),
    site: recipeInputs.site,
    json,
  },
  examples: { "curbcut validate": "Check curbcut.yaml", "curbcut validate audit/*.yaml": "Check several recipes" },
  run: Effect.fnUntraced(function* ({ recipes, site, json }) {
    const checked: Array<{ file: string; valid: boolean; problems: ReadonlyArray<Problem> }> = []
    for (const recipe of recipes.length > 0 ? recipes : [DEFAULT_RECIPE]) {
      const error = yield* readRecipe({ ...recipeSource({ recipe, site }), idle: STEP_KINDS }, process.env).pipe(
        Effect.match({ onSuccess: () => undefined, onFailure: (failure) => failure }),
      )
      checked.push({ file: recipe, valid: error === undefined, problems: error?.problems ?? [] })
      if (!json) yield* error === undefined ? print(`${recipe} is valid.`) : tell(error.message)
    }
    const valid = checked.every((each) => each.valid)
    if (json) yield* printJson({ valid, recipes: checked })
    yield* exitWith(valid ? EXIT.passed : EXIT.error)
  }),
})
