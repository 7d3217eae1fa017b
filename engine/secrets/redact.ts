import type { Use } from "./search.ts"
import type { Secrets } from "./secrets.ts"

// The one place where secrets are taken out of what a run stores or shows. Any text is prose unless its field is named
// here, so a new field is safe from the start.

/** What verdicts and identities rest on. Curbcut or a step made these, and no page has a hand in them. */
const FIXED = new Set([
  "id",
  "view",
  "views",
  "defect",
  "rule",
  "step",
  "spared",
  "kind",
  "impact",
  "status",
  "cause",
  "outcome",
  "effort",
  "do",
  "baseline",
  "wcag",
  "act",
  "helpUrl",
  "file",
  "transcriptFile",
  "variables",
  "screenshot",
  "standard",
  "startedAt",
  "finishedAt",
])

const PLACES = new Set([
  "url",
  "finalUrl",
  "foundOn",
  "address",
  "key",
  "shown",
  "frame",
  "site",
  "selector",
  "path",
  "selectors",
  "component",
  "page",
  "pages",
  "within",
  "device",
  "state",
  "user",
  "name",
  "journey",
])

const GIVEN = new Set(["actions", "options", "replay"])

/** The field names in these come from the page, so all within is prose. */
const FROM_PAGE = new Set(["node", "measured"])

/** The `name` in these is what the page calls something, and not what the recipe does. */
const NAMED_BY_PAGE = new Set(["outline", "opening"])

type Treatment = Use | "fixed" | "all prose"

function treatmentOf(field: string, holder: string, outer: Treatment): Treatment {
  if (outer === "given" || outer === "all prose") return outer
  if (FROM_PAGE.has(field)) return "all prose"
  if (GIVEN.has(field)) return "given"
  if (field === "name" && NAMED_BY_PAGE.has(holder)) return "prose"
  return FIXED.has(field) ? "fixed" : PLACES.has(field) ? "place" : "prose"
}

/** `holder` is the name of the field that `data` stands in. */
function walk(secrets: Secrets, data: unknown, holder: string, use: Treatment): unknown {
  if (typeof data === "string")
    return use === "fixed" ? data : secrets.redact(data, use === "all prose" ? "prose" : use)
  if (typeof data === "number" && use === "given") {
    const shown = secrets.redact(String(data), use)
    return shown === String(data) ? data : shown
  }
  if (typeof data !== "object" || data === null || data instanceof Uint8Array) return data
  if (Array.isArray(data)) return data.map((item) => walk(secrets, item, holder, use))
  return Object.fromEntries(
    Object.entries(data).map(([field, value]) => [field, walk(secrets, value, field, treatmentOf(field, holder, use))]),
  )
}

/** A copy of results, or of any part of them, without the secrets. */
export const redact = <A>(secrets: Secrets, data: A): A =>
  secrets.isEmpty ? data : (walk(secrets, data, "", "prose") as A)
