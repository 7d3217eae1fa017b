import path from "node:path"
import * as Effect from "effect/Effect"
import { clipped } from "../../../schemas/answer.ts"
import { allowRecipe } from "../../allow/limits.ts"
import { realPathOf } from "../../allow/paths.ts"
import { DEFAULT_RECIPE } from "../../cli/recipe-file.ts"
import { Wiring } from "../../cli/wiring.ts"
import { shortPath } from "../../paths.ts"
import { audit, illustrated } from "../audit.ts"
import { defineTool, screenshots, text, type Tool } from "../tool.ts"

export const runRecipe: Tool = defineTool({
  name: "run_recipe",
  title: "Run a recipe",
  description:
    "Runs a Curbcut recipe of the working folder: the team's own audit, with its login, pages, devices, states, baseline and gate. Answers as scan does. A recipe that has a command, plugin, variable, webhook or model runs only once a person has allowed it. It never changes a baseline.",
  isReadOnly: false,
  input: { recipe: text(`The path of its YAML file. The default is ${DEFAULT_RECIPE}.`).optional(), screenshots },
  run: Effect.fnUntraced(function* (input, call) {
    const { limits } = call
    const wiring = yield* Wiring
    const given = path.resolve(limits.folder, input.recipe ?? DEFAULT_RECIPE)
    yield* limits.checkPath(given)
    const file = realPathOf(given) ?? given
    const { recipe, defaulted } = yield* limits.admitFile(file, yield* wiring.builtIns)
    const { results, files, events } = yield* audit(
      { file },
      recipe,
      path.join(yield* limits.stateFolder, "report"),
      call,
    )

    const { body, pictures } = (yield* wiring.answers).ofRun(results, results, {})
    const variables =
      defaulted.length > 0
        ? `These took their defaults, not the environment's values: ${clipped(defaulted.join(", "))}. To change that, a person can run: ${allowRecipe(file)}`
        : undefined
    const written = files.slice(-10).map((each) => clipped(shortPath(each)))
    return yield* illustrated(
      { body: { ...body, events, variables, files: written }, pictures },
      results,
      limits,
      input.screenshots,
    )
  }),
})
