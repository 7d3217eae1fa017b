import { unescape } from "node:querystring"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { asWritten } from "../recipe/value.ts"
import type { Environment } from "../recipe/variables.ts"
import { Secrets, textsIn } from "./secrets.ts"

/** Where the run goes is no secret from its own reports. */
const OPEN_KEYS = new Set(["site", "allow", "schedule"])

/** One with no query, where a token would be. Results are searched from after an address's first slash. */
const PATH = /^\/([^?#]+)$/

/** The password in an address. With no password, the name is a token. */
export function passwordIn(address: string): string {
  const { username = "", password = "" } = URL.parse(address) ?? {}
  return unescape(password || username)
}

/** The values, by their names, of the options that output steps call secret. */
export function secretOptionsOf(steps: Recipe["steps"]): Array<readonly [name: string, value: string]> {
  return steps.flatMap(({ step, options }) =>
    (step.kind === "output" ? (step.secrets ?? []) : []).flatMap((key) => {
      const values = textsIn((options as Record<string, unknown> | null)?.[key])
      return values.map((value) => [`${step.name}_${key}`.toUpperCase(), value] as const)
    }),
  )
}

/** The secrets that are known before a run starts. Logins and actions add theirs as it goes. */
export function secretsOf(recipe: Recipe, env: Environment, secrets = new Secrets()): Secrets {
  for (const { name, usedIn } of recipe.variables) {
    if (!OPEN_KEYS.has(usedIn) && !recipe.public.includes(name)) secrets.add(env[name] ?? "", name)
  }
  for (const [name, value] of secretOptionsOf(recipe.steps)) secrets.add(value, name)
  for (const text of textsIn([recipe.site, recipe.steps.map(({ options }) => options)]))
    secrets.add(passwordIn(text), "PASSWORD")
  secrets.add(recipe.network.clientCertificate?.passphrase ?? "", "PASSPHRASE")
  return secrets
}

/** The paths, and those of the `labels`, that stand in the recipe as they are, and so owe nothing to a variable. */
export function writtenOut(recipe: Recipe, labels: ReadonlyArray<string>): Array<string> {
  const written = new Set(textsIn(recipe.steps.map(({ options }) => asWritten(options as object))))
  const paths = [...written].flatMap((text) => PATH.exec(text)?.[1] ?? [])
  return [...paths, ...labels.filter((label) => written.has(label))]
}

/** Whether a command line gave a secret, which is then in no file and no variable from which `resume` could take it. */
export function holdsSecrets(source: RecipeSource, { actions, steps }: Pick<Recipe, "actions" | "steps">): boolean {
  const within = (data: unknown): boolean =>
    typeof data === "string"
      ? passwordIn(data) !== ""
      : Object.entries(data ?? {}).some(([key, value]) => actions.get(key)?.secrets !== undefined || within(value))
  return "file" in source ? within(source.site) : within(source.inline) || secretOptionsOf(steps).length > 0
}
