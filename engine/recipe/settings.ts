import { availableParallelism } from "node:os"
import { recipeSchema, type Settings } from "../../schemas/recipe.ts"
import type { RecipeFile } from "./files.ts"
import { resolveNetwork } from "./network.ts"
import type { PluginEntry } from "./plugins.ts"
import type { Report } from "./problems.ts"
import type { Limits, Recipe } from "./recipe.ts"
import { resolveOrigin } from "./site.ts"
import { validate } from "./validator.ts"
import { dataOf, isList, isMap, isText, itemsOf, mapChildren, valueAt, type Value } from "./value.ts"
import type { Expand } from "./variables.ts"

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }
const LONGEST = 24 * 3_600_000

/** Read elsewhere, and expanded only as far as they are used. */
const DEFERRED = new Set(["site", "steps", "plugins", "extends"])

export type Resolved = Pick<Recipe, "standard" | "public" | "allow" | "network" | "limits" | "evidence"> & {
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
  const duration = (key: keyof Limits): number => millisecondsOf(key, valueAt(value, ["limits", key]), report)
  const timeouts = {
    viewTimeout: duration("viewTimeout"),
    settleTimeout: duration("settleTimeout"),
    stepTimeout: duration("stepTimeout"),
  }
  if (!valid) return undefined

  const { name, standard, limits, evidence, public: open } = dataOf(value) as Settings
  const network = resolveNetwork(value, files, report)
  const concurrency = limits.concurrency ?? Math.min(Math.max(availableParallelism(), 2), 8)
  return {
    name,
    standard,
    public: open,
    allow,
    network,
    evidence,
    limits: { concurrency, ...timeouts, retries: limits.retries },
  }
}

/** `NaN` for what the schema has refused. */
function millisecondsOf(key: string, duration: Value | undefined, report: Report): number {
  const [, amount, unit = ""] = /^([\d.]+)(\w+)$/.exec(duration && isText(duration) ? duration.content : "") ?? []
  const milliseconds = Math.round(Number(amount) * (MILLISECONDS[unit] ?? NaN))
  if (milliseconds < 1 || milliseconds > LONGEST) report(`limits.${key} must be from 1ms to 24h.`, duration?.place)
  return milliseconds
}

export function pluginEntries(files: ReadonlyArray<RecipeFile>, expand: Expand): Array<PluginEntry> {
  return files.flatMap(({ root, folder }) =>
    itemsOf(root.content.get("plugins")).map((item) => ({ specifier: expand(item, "plugins"), folder })),
  )
}
