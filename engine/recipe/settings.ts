import { recipeSchema, type Settings } from "../../schemas/recipe.ts"
import { defaultConcurrency } from "./concurrency.ts"
import { millisecondsOf } from "./duration.ts"
import type { RecipeFile } from "./files.ts"
import { resolveNetwork } from "./network.ts"
import type { PluginEntry } from "./plugins.ts"
import type { Report } from "./problems.ts"
import type { Limits, Recipe } from "./recipe.ts"
import { resolveSchedule } from "./schedule.ts"
import { resolveServe } from "./serve.ts"
import { resolveOrigin } from "./site.ts"
import { validate } from "./validator.ts"
import { dataOf, isList, isMap, isText, itemsOf, mapChildren, valueAt, type Value } from "./value.ts"
import type { Expand } from "./variables.ts"

/** Read elsewhere, and expanded only as far as they are used. */
const DEFERRED = new Set(["site", "steps", "plugins", "extends"])

export type Resolved = Pick<
  Recipe,
  "serve" | "schedule" | "standard" | "public" | "allow" | "network" | "limits" | "models" | "evidence"
> & {
  readonly name?: string
}

/** Maps merge, lists add up, an empty value changes nothing, and any other replaces the base's. */
function merge(base: Value | undefined, over: Value): Value {
  if (base && isList(base) && isList(over)) return { ...over, content: [...base.content, ...over.content] }
  if (!isMap(over)) return over
  const content = new Map(base && isMap(base) ? base.content : [])
  for (const [key, value] of over.content) {
    if (value.content !== null || value.comment) content.set(key, merge(content.get(key), value))
  }
  return { ...over, content }
}

/** Checks the top level of all the files, and gives what they settle together. */
export function resolveSettings(
  files: ReadonlyArray<RecipeFile>,
  expand: Expand,
  report: Report,
): Resolved | undefined {
  // These are read from each file, so merging must not hide one that has the wrong type.
  for (const { root } of files) {
    const deferred = [...root.content].filter(([key, { content }]) => DEFERRED.has(key) && content !== null)
    validate(recipeSchema, { content: new Map(deferred) }, "", report)
  }
  const merged = files.reduce<Value>((base, { root }) => merge(base, root), { content: null })
  const expanded = mapChildren(merged, (value, key) => (DEFERRED.has(key) ? value : expand(value, key)))
  const { value, valid } = validate(recipeSchema, expanded, "", report)

  const origins = itemsOf(valueAt(value, ["allow"])).filter(isText)
  const allow = [...new Set(origins.flatMap((item) => resolveOrigin(item, report) ?? []))]
  const duration = (key: keyof Limits): number =>
    millisecondsOf(`limits.${key}`, valueAt(value, ["limits", key]), report)
  const timeouts = {
    viewTimeout: duration("viewTimeout"),
    settleTimeout: duration("settleTimeout"),
    stepTimeout: duration("stepTimeout"),
  }
  const timeout = millisecondsOf("models.timeout", valueAt(value, ["models", "timeout"]), report)
  if (!valid) return undefined

  const { name, standard, limits, models, evidence, public: open } = dataOf(value) as Settings
  const network = resolveNetwork(value, files, report)
  const concurrency = limits.concurrency ?? defaultConcurrency()
  return {
    name,
    standard,
    public: open,
    allow,
    network,
    serve: resolveServe(value, files, report),
    schedule: resolveSchedule(value, report),
    evidence,
    models: { ...models, timeout },
    limits: { concurrency, ...timeouts, retries: limits.retries },
  }
}

export function pluginEntries(files: ReadonlyArray<RecipeFile>, expand: Expand): Array<PluginEntry> {
  return files.flatMap(({ root, folder }) =>
    itemsOf(root.content.get("plugins")).map((item) => ({ specifier: expand(item, "plugins"), folder })),
  )
}
