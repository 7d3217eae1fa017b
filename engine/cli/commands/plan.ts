import * as Effect from "effect/Effect"
import { STEP_KINDS } from "../../../schemas/vocabulary.ts"
import type { Limits, VariableUse } from "../../recipe/recipe.ts"
import { defineCommand } from "../command.ts"
import { json } from "../flags.ts"
import { readRecipe, recipeInputs, recipeSource } from "../recipe-file.ts"
import { planOf, type RunPlan } from "../run-plan.ts"
import { columns, print, printJson } from "../terminal.ts"

function renderLimits({ concurrency, retries, ...timeouts }: Limits): string {
  const durations = Object.entries(timeouts).map(([name, milliseconds]) => `${name} ${milliseconds / 1000}s`)
  return [`concurrency ${concurrency}`, `retries ${retries}`, ...durations].join(", ")
}

const namesOf = (uses: ReadonlyArray<VariableUse>): string =>
  [...new Set(uses.map(({ name }) => `\${${name}}`))].join(", ")

function renderPlan({ name, site, serve, schedule, standard, allow, limits, steps, variables }: RunPlan): string {
  const settings = {
    name,
    site,
    serve: serve ?? "",
    schedule: schedule ? `${schedule.cron} in ${schedule.timeZone}, keeping ${schedule.keep} runs` : "",
    standard,
    allow: allow && allow.join(", "),
    limits: limits && renderLimits(limits),
  }
  const rows = Object.entries(settings).map(([key, value]) => [
    key,
    value ?? `depends on ${namesOf(variables.filter(({ usedIn }) => usedIn === key))}`,
  ])
  return [
    columns([...rows, ["variables", namesOf(variables)]].filter(([, value]) => value !== "")),
    columns(steps.map((step) => [step.kind, step.name, step.does])),
  ].join("\n\n")
}

export const plan = defineCommand({
  name: "plan",
  description: "Show what a recipe would do, with no browser and no request",
  inputs: { ...recipeInputs, json },
  examples: { "curbcut plan": "Show the settings and steps of curbcut.yaml, with their defaults" },
  run: Effect.fnUntraced(function* (inputs) {
    const planned = planOf(yield* readRecipe({ ...recipeSource(inputs), idle: STEP_KINDS }, process.env), process.env)
    yield* inputs.json ? printJson(planned) : print(renderPlan(planned))
  }),
})
