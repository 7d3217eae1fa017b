import type { Secrets, Use } from "./secrets.ts"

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
  "kind",
  "impact",
  "status",
  "cause",
  "outcome",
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

const GIVEN = new Set(["actions", "options"])

function walk(secrets: Secrets, data: unknown, use: Use | "fixed"): unknown {
  if (typeof data === "string") return use === "fixed" ? data : secrets.redact(data, use)
  if (typeof data === "number" && use === "given") {
    const shown = secrets.redact(String(data), use)
    return shown === String(data) ? data : shown
  }
  if (typeof data !== "object" || data === null || data instanceof Uint8Array) return data
  if (Array.isArray(data)) return data.map((item) => walk(secrets, item, use))
  const useOf = (field: string): Use | "fixed" => {
    if (use === "given" || GIVEN.has(field)) return "given"
    return FIXED.has(field) ? "fixed" : PLACES.has(field) ? "place" : "prose"
  }
  return Object.fromEntries(
    Object.entries(data).map(([field, value]) => [
      field,
      field === "node" || field === "measured" ? prose(secrets, value) : walk(secrets, value, useOf(field)),
    ]),
  )
}

/** For records whose field names come from the page. */
function prose(secrets: Secrets, data: unknown): unknown {
  if (typeof data === "string") return secrets.redact(data)
  if (typeof data !== "object" || data === null) return data
  return Object.fromEntries(Object.entries(data).map(([field, value]) => [field, prose(secrets, value)]))
}

/** A copy of results, or of any part of them, without the secrets. */
export const redact = <A>(secrets: Secrets, data: A): A =>
  secrets.isEmpty ? data : (walk(secrets, data, "prose") as A)
