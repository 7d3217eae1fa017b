import { unescape } from "node:querystring"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import type { Environment } from "../recipe/variables.ts"
import { Secrets } from "./secrets.ts"

/** Where the run goes is no secret from its own reports. */
const OPEN_KEYS = new Set(["site", "allow"])

/** The secrets that are known before a run starts. Logins and actions add theirs as it goes. */
export function secretsOf(recipe: Recipe, env: Environment): Secrets {
  const secrets = new Secrets()
  for (const { name, usedIn } of recipe.variables) {
    if (!OPEN_KEYS.has(usedIn) && !recipe.public.includes(name)) secrets.add(env[name] ?? "", name)
  }
  const { username = "", password = "" } = ("url" in recipe.site && URL.parse(recipe.site.url)) || {}
  // With no password, the name is a token.
  secrets.add(unescape(password || username), "PASSWORD")
  secrets.add(recipe.network.clientCertificate?.passphrase ?? "", "PASSPHRASE")
  return secrets
}

/** Whether a command line gave a secret, which is then in no file and no variable from which `resume` could take it. */
export function holdsSecrets(source: RecipeSource, { actions }: Pick<Recipe, "actions">): boolean {
  const within = (data: unknown): boolean =>
    typeof data === "string"
      ? Boolean(URL.parse(data)?.username)
      : Object.entries(data ?? {}).some(([key, value]) => actions.get(key)?.secrets !== undefined || within(value))
  return within("file" in source ? source.site : source.inline)
}
