import * as Effect from "effect/Effect"
import { expect } from "vitest"
import { loadRecipe } from "../../../engine/recipe/load.ts"
import { workspace } from "../../workspace.ts"

const run = () => {}
const text = { type: "string" }
const texts = { type: "array", items: text }
const map = (properties, rest = {}) => ({ type: "object", properties, additionalProperties: false, ...rest })
const step = (name, kind, rest = {}) => ({ name, kind, version: 1, description: name, run, ...rest })
const actions = { type: "array", items: { $ref: "curbcut:action" } }

/** A vocabulary that uses all of the step interface, and does not change when a built-in step does. */
export const vocabulary = {
  apiVersion: 1,
  steps: [
    step("crawl", "source", {
      options: map({
        maxPages: { type: "integer", minimum: 1, default: 50 },
        exclude: texts,
        robots: { type: "boolean" },
      }),
    }),
    step("pages", "source", { options: map({ urls: texts }, { required: ["urls"] }), shorthand: "urls" }),
    step("state", "variant", { options: map({ name: text, do: actions }) }),
    step("axe", "check"),
    step("flow", "journey"),
    step("baseline", "judge"),
    step("gate", "judge", {
      implied: true,
      options: map({ failOn: { type: "string", enum: ["minor", "serious", "none"], default: "serious" } }),
      shorthand: "failOn",
    }),
    step("report", "output", {
      implied: true,
      options: map({ formats: { type: "array", items: { $ref: "curbcut:reporter" }, default: ["html"] } }),
      shorthand: "formats",
    }),
  ],
  actions: [
    {
      name: "click",
      description: "click",
      run,
      options: map({ selector: text, times: { type: "integer", default: 1 } }, { required: ["selector"] }),
      shorthand: "selector",
    },
    { name: "back", description: "back", run },
    { name: "repeat", description: "repeat", run, options: map({ do: actions }), shorthand: "do" },
  ],
  reporters: [{ name: "html", description: "html", file: "report.html", render: () => "" }],
}

export const HEAD = "version: 1\nsite: https://shop.test\n"

/** A recipe whose first step is on line 4. */
export const withSteps = (...steps) => `${HEAD}steps:\n${steps.map((each) => `  - ${each}\n`).join("")}`

/** A valid recipe with further keys from line 4. */
export const withKeys = (keys) => `${HEAD}steps: [axe]\n${keys}\n`

export function loading(yaml, { files = {}, env = {}, site, builtIns = vocabulary, space = workspace(files) } = {}) {
  space.write("recipe.yaml", yaml)
  return loadRecipe({ file: space.at("recipe.yaml"), site }, builtIns, env)
}

export const load = (yaml, settings) => Effect.runPromise(loading(yaml, settings))
export const refusal = (yaml, settings) => Effect.runPromise(Effect.flip(loading(yaml, settings)))

/** The only problem of a recipe, as `LINE:COLUMN MESSAGE`. */
export async function problem(yaml, settings) {
  const { problems } = await refusal(yaml, settings)
  expect(problems).toHaveLength(1)
  return `${problems[0].line}:${problems[0].column} ${problems[0].message}`
}

export const names = (recipe) => recipe.steps.map((each) => each.step.name)
export const optionsOf = (recipe, name) => recipe.steps.find((each) => each.step.name === name).options
