import path from "node:path"
import { digestOf } from "../ids.ts"
import type { Recipe } from "./recipe.ts"
import type { ListedStep } from "./steps.ts"
import { isList, isMap, type Value } from "./value.ts"

interface Fingerprinted extends Pick<Recipe, "site" | "serve" | "standard" | "allow" | "limits" | "evidence"> {
  /** With their checked options. */
  readonly steps: ReadonlyArray<ListedStep>
  readonly pluginDigests: ReadonlyArray<string>
  readonly folder: string
}

/** A short password can be guessed from its hash, so none goes in: variables count as written. */
function canonical(value: Value): unknown {
  if (isList(value)) return value.content.map(canonical)
  if (!isMap(value)) return value.template ?? value.content
  const entries = [...value.content].toSorted(([a], [b]) => (a < b ? -1 : 1))
  return Object.fromEntries(entries.map(([key, child]) => [key, canonical(child)]))
}

function withoutCredentials(address: string): string {
  const { origin, pathname, search, hash } = new URL(address)
  return origin + pathname + search + hash
}

export function fingerprintOf({
  site,
  serve,
  standard,
  allow,
  limits,
  evidence,
  steps,
  pluginDigests,
  folder,
}: Fingerprinted): string {
  const decisive = [
    "url" in site ? withoutCredentials(site.url) : site,
    serve?.command,
    standard,
    allow.toSorted(),
    [limits.viewTimeout, limits.settleTimeout, limits.stepTimeout, limits.retries],
    [evidence.screenshots, evidence.images],
    steps.map((step) => [
      step.callee.name,
      step.callee.version,
      canonical(step.options),
      path.relative(folder, step.folder),
    ]),
    pluginDigests.toSorted(),
  ]
  return digestOf(decisive)
}
