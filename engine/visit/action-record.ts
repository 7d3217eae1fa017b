import type { ActionCall } from "../../schemas/step.ts"
import type { PreparedAction } from "../recipe/actions.ts"

const HIDDEN = "(not shown)"

/** The keys of a map stay, since they say what was done. */
function conceal(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return HIDDEN
  return Object.fromEntries(Object.keys(value).map((key) => [key, HIDDEN]))
}

/** An action as the results list it: with no secret, and with a variable in place of its value. */
export function recordOf({ action, written }: PreparedAction, disclosed: ReadonlySet<string>): ActionCall {
  const secrets = (action.secrets ?? []).filter((option) => !disclosed.has(option))
  if (secrets.length === 0) return { [action.name]: written }
  const options = Object.entries(written as object).map(([option, value]: [string, unknown]) => [
    option,
    secrets.includes(option) ? conceal(value) : value,
  ])
  return { [action.name]: Object.fromEntries(options) as unknown }
}
