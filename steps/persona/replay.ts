import type { ActionCall } from "../../schemas/step.ts"
import type { Options } from "./options.ts"

/** A page's words must not become a recipe's variable. Only a secret's placeholder, which is all of a `text`, is one. */
function literal(data: unknown, key = ""): unknown {
  if (typeof data === "string") return key === "text" ? data : data.replaceAll("${", () => "$${")
  if (typeof data !== "object" || data === null) return data
  if (Array.isArray(data)) return data.map((each) => literal(each))
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, literal(value, name)]))
}

/** The options of a `flow` that does what the persona did. */
export function replayOf(
  { name, url, success }: Options,
  actions: ReadonlyArray<ActionCall>,
  metLogin: boolean,
): Record<string, unknown> {
  return { name, url, do: literal(actions), login: metLogin || undefined, success }
}
