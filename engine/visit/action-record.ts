import type { ActionCall } from "../../schemas/step.ts"
import { NOT_SHOWN } from "../../schemas/vocabulary.ts"
import type { PreparedAction } from "../recipe/actions.ts"
import type { Secrets } from "../secrets/secrets.ts"

/** Variables with no default, and nothing beside them but a header's scheme or a cookie's name. */
const VARIABLES_ALONE = /^(?:(?:Basic|Bearer|Token) +)?(?:(?:[\w.-]+=)?\$\{\w+\}(?:; *)?)+$/i

function concealed(value: unknown): unknown {
  const text = typeof value === "string" ? value.replace(/(\$\{\w+):-[^{}]*/g, "$1") : ""
  return VARIABLES_ALONE.test(text) ? text : NOT_SHOWN
}

/** The keys of a map stay, since they say what was done. So does a variable, from which a test can take the value. */
export function conceal(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return concealed(value)
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, concealed(each)]))
}

/** An action as the results list it: with no secret, and with a variable in place of its value. */
export function recordOf(
  { action, written }: Pick<PreparedAction, "action" | "written">,
  disclosed: ReadonlySet<string>,
): ActionCall {
  const secrets = (action.secrets ?? []).filter((option) => !disclosed.has(option))
  if (secrets.length === 0) return { [action.name]: written }
  const options = Object.entries(written as object).map(([option, value]: [string, unknown]) => [
    option,
    secrets.includes(option) ? conceal(value) : value,
  ])
  return { [action.name]: Object.fromEntries(options) as unknown }
}

/** The page has been given these, and may show them anywhere from now on. */
export function noteSecrets(
  { action, options }: PreparedAction,
  disclosed: ReadonlySet<string>,
  secrets: Secrets,
): void {
  for (const option of action.secrets?.filter((each) => !disclosed.has(each)) ?? []) {
    const value = (options as Readonly<Record<string, unknown>>)[option]
    if (typeof value === "string" || typeof value === "number") secrets.add(String(value), "SECRET")
    else
      for (const [key, each] of Object.entries(value ?? {}))
        secrets.addStored(typeof each === "string" ? each : JSON.stringify(each), key)
  }
}
