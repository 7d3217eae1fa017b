import type { Results } from "../../schemas/results.ts"
import type { ActionCall } from "../../schemas/step.ts"
import { NOT_SHOWN } from "../../schemas/vocabulary.ts"
import type { PlannedStep, Recipe } from "../recipe/recipe.ts"
import { asWritten } from "../recipe/value.ts"
import { conceal, recordOf } from "../visit/action-record.ts"

/** An address with a user, or with a value in its query or fragment that is no variable, may be a link that signs in. */
const CREDENTIALS = /^[^?#]*\/\/[^/]*[^}]@|[?#].*=(?!\$\{\w+\}(&|$))/

/** Conceals what is typed, stored or in an address, wherever it stands in the options. */
function shown(data: unknown, actions: Recipe["actions"]): unknown {
  if (typeof data !== "object" || data === null) return data
  if (!Array.isArray(data)) {
    const show = (key: string, value: unknown): unknown =>
      ["url", "home"].includes(key) && CREDENTIALS.test(String(value)) ? NOT_SHOWN : shown(value, actions)
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, show(key, value)]))
  }
  return data.map((item: ActionCall | null) => {
    const [name = "", written] = Object.entries(item ?? {})[0] ?? []
    const action = actions.get(name)
    return shown(action ? recordOf({ action, written }, new Set()) : item, actions)
  })
}

/** A step as the results list it. An access step's options are there only if it says which of them are secret. */
export function stepRecordOf({ step, options }: PlannedStep, { actions }: Recipe): Results["run"]["steps"][number] {
  const { name, kind, version } = step
  const secrets = step.kind === "access" ? step.secrets : undefined
  if (secrets === undefined) return { name, kind, version }
  const entries = Object.entries(asWritten(options as object) as object)
  const concealed = entries.map(([key, value]: [string, unknown]) => [
    key,
    secrets.includes(key) ? conceal(value) : value,
  ])
  return { name, kind, version, options: shown(Object.fromEntries(concealed), actions) as Record<string, unknown> }
}
