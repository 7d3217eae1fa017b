import path from "node:path"
import type { StepKind } from "../../schemas/vocabulary.ts"
import { messageOf } from "../errors.ts"
import type { Limits, PlannedStep, Recipe, VariableUse } from "../recipe/recipe.ts"

/** What a recipe would do. A setting that takes anything from the environment is `null`, since that may be a secret. */
export interface RunPlan {
  readonly name: string | null
  readonly site: string | null
  readonly standard: string | null
  readonly allow: ReadonlyArray<string> | null
  readonly limits: Limits | null
  readonly steps: ReadonlyArray<{ readonly name: string; readonly kind: StepKind; readonly does: string }>
  readonly variables: ReadonlyArray<VariableUse>
}

/** A value this short, such as `5`, also occurs by chance, so it is hidden only where it is a whole word. */
const SHORT_VALUE = 3

function patternFor(value: string): string {
  const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`)
  return value.length > SHORT_VALUE ? literal : String.raw`(?<!\w)${literal}(?!\w)`
}

/** Puts `${NAME}` back wherever a variable's value stands in `text`: as it is, quoted, or encoded for an address. */
function hideValues(text: string, variables: ReadonlyArray<VariableUse>, env: NodeJS.ProcessEnv): string {
  const names = new Map<string, string>()
  for (const { name } of variables) {
    const value = env[name]?.trim()
    if (!value) continue
    const forms = [value, JSON.stringify(value).slice(1, -1), encodeURI(value), encodeURIComponent(value)]
    for (const form of forms) names.set(form, name)
  }
  if (names.size === 0) return text
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length)
  return text.replace(new RegExp(longestFirst.map(patternFor).join("|"), "g"), (value) => `\${${names.get(value)}}`)
}

function describe({ step, options }: PlannedStep): string {
  try {
    return String(step.describe?.(options) ?? step.description)
  } catch (error) {
    return `${step.description} (Its "describe" failed: ${messageOf(error)})`
  }
}

export function planOf(recipe: Recipe, env: NodeJS.ProcessEnv): RunPlan {
  const { site, variables } = recipe
  const shown = <Value>(key: string, value: Value): Value | null =>
    variables.some(({ usedIn }) => usedIn === key) ? null : value
  const inSteps = variables.filter(({ usedIn }) => usedIn === "steps")
  return {
    name: shown("name", recipe.name),
    site: shown("site", "url" in site ? site.url : path.join(site.root, decodeURIComponent(site.start))),
    standard: shown("standard", recipe.standard),
    allow: shown("allow", recipe.allow),
    limits: shown("limits", recipe.limits),
    steps: recipe.steps.map((planned) => ({
      name: planned.step.name,
      kind: planned.step.kind,
      does: hideValues(describe(planned), inSteps, env),
    })),
    variables,
  }
}
