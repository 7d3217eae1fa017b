import { unescape } from "node:querystring"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { asWritten } from "../recipe/value.ts"
import type { Environment } from "../recipe/variables.ts"
import { Secrets, textsIn } from "./secrets.ts"

/** Where the run goes is no secret from its own reports. */
const OPEN_KEYS = new Set(["site", "allow"])

/** One with no query, where a token would be. Results are searched from after an address's first slash. */
const PATH = /^\/([^?#]+)$/

/** The password in an address. With no password, the name is a token. */
function passwordIn(address: string): string {
  const { username = "", password = "" } = URL.parse(address) ?? {}
  return unescape(password || username)
}

/** The secrets that are known before a run starts. Logins and actions add theirs as it goes. */
export function secretsOf(recipe: Recipe, env: Environment, secrets = new Secrets()): Secrets {
  for (const { name, usedIn } of recipe.variables) {
    if (!OPEN_KEYS.has(usedIn) && !recipe.public.includes(name)) secrets.add(env[name] ?? "", name)
  }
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
export function holdsSecrets(source: RecipeSource, { actions }: Pick<Recipe, "actions">): boolean {
  const within = (data: unknown): boolean =>
    typeof data === "string"
      ? passwordIn(data) !== ""
      : Object.entries(data ?? {}).some(([key, value]) => actions.get(key)?.secrets !== undefined || within(value))
  return within("file" in source ? source.site : source.inline)
}
