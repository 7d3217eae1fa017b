import * as Effect from "effect/Effect"
import type { Reporter } from "../../schemas/step.ts"
import { CurbcutError } from "../errors.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { suggest } from "../recipe/suggest.ts"

// The reports that a command asks for by name.

export const reportersNamed = (
  names: ReadonlyArray<string>,
  reporters: ReadonlyMap<string, Reporter>,
): Effect.Effect<Array<Reporter>, CurbcutError> =>
  Effect.forEach(new Set(names), (name) => {
    const reporter = reporters.get(name)
    if (reporter) return Effect.succeed(reporter)
    return Effect.fail(
      new CurbcutError({ message: `There is no report "${name}".${suggest(name, [...reporters.keys()])}` }),
    )
  })

/** The recipe, with `names` among the formats of its `report` step, which every recipe has. */
export const withFormats = (recipe: Recipe, names: ReadonlyArray<string>): Effect.Effect<Recipe, CurbcutError> =>
  Effect.map(reportersNamed(names, recipe.reporters), () => {
    const index = recipe.steps.findIndex(({ step }) => step.name === "report")
    const planned = recipe.steps[index]
    if (!planned) return recipe
    const options = planned.options as { readonly formats: ReadonlyArray<string> }
    const formats = [...new Set([...options.formats, ...names])]
    return { ...recipe, steps: recipe.steps.with(index, { ...planned, options: { ...options, formats } }) }
  })
