import path from "node:path"
import type { StepKind } from "../../schemas/vocabulary.ts"
import { messageOf } from "../errors.ts"
import type { Limits, PlannedStep, Recipe, Schedule, VariableUse } from "../recipe/recipe.ts"
import { secretsOf } from "../secrets/of-recipe.ts"
import { Secrets } from "../secrets/secrets.ts"
import { withoutCredentials } from "../site/address.ts"

/** What a recipe would do. A setting that takes anything from the environment is `null`, since that may be a secret. */
export interface RunPlan {
  readonly name: string | null
  readonly site: string | null
  /** The command that starts the application, as it is written. */
  readonly serve?: string
  readonly schedule?: Schedule
  readonly standard: string | null
  readonly allow: ReadonlyArray<string> | null
  readonly limits: Limits | null
  readonly steps: ReadonlyArray<{ readonly name: string; readonly kind: StepKind; readonly does: string }>
  readonly variables: ReadonlyArray<VariableUse>
}

function describe({ step, options }: PlannedStep): string {
  try {
    return String(step.describe?.(options) ?? step.description)
  } catch (error) {
    return `${step.description} (Its "describe" failed: ${messageOf(error)})`
  }
}

const withoutUser = (url: string): string => (url.includes("@") ? withoutCredentials(new URL(url)).href : url)

export function planOf(recipe: Recipe, env: NodeJS.ProcessEnv): RunPlan {
  const { site, variables } = recipe
  const shown = <Value>(key: string, value: Value): Value | null =>
    variables.some(({ usedIn }) => usedIn === key) ? null : value
  // A description holds little but the recipe's own values, so even the shortest is no chance match.
  const secrets = secretsOf(recipe, env, new Secrets(1))
  return {
    name: shown("name", recipe.name),
    site: shown("site", "url" in site ? withoutUser(site.url) : path.join(site.root, decodeURIComponent(site.start))),
    serve: recipe.serve && secrets.redact(recipe.serve.command),
    schedule: recipe.schedule,
    standard: shown("standard", recipe.standard),
    allow: shown("allow", recipe.allow),
    limits: shown("limits", recipe.limits),
    steps: recipe.steps.map((planned) => ({
      name: planned.step.name,
      kind: planned.step.kind,
      does: secrets.redact(describe(planned)),
    })),
    variables,
  }
}
