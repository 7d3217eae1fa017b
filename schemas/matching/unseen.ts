import type { Entry } from "../baseline.ts"
import type { Matching } from "./match.ts"
import type { Recheck, Rechecker } from "./recheck.ts"

/** A defect of which nothing was seen again. */
export interface Unseen {
  /** One for each of its components. */
  readonly entries: readonly [Entry, ...Array<Entry>]
  /** `gone` means that each view that held it is either audited or gone. */
  readonly fate: "fixed" | "gone" | "unchecked"
  readonly reason: string
}

type Shortfall = Exclude<Recheck, { outcome: "audited" }>

function listed(shortfalls: ReadonlyArray<Shortfall>): string {
  const [first, ...others] = new Set(shortfalls.map(({ why }) => why))
  return others.length > 0 ? `${first}, and ${others.length} more` : `${first}`
}

function fateOf(rechecks: ReadonlyArray<Recheck>): Omit<Unseen, "entries"> {
  const { unchecked, gone } = Object.groupBy(rechecks, ({ outcome }) => outcome) as Record<string, Array<Shortfall>>
  if (unchecked) return { fate: "unchecked", reason: `It could not be looked for: ${listed(unchecked)}.` }
  if (gone) return { fate: "gone", reason: `Where it was is gone: ${listed(gone)}.` }
  return { fate: "fixed", reason: "Each view that held it was audited again by the same rule, and is free of it." }
}

export function unseenOf(entries: ReadonlyArray<Entry>, { seen }: Matching, recheck: Rechecker): Array<Unseen> {
  return [...Map.groupBy(entries, ({ id }) => id).values()]
    .filter((parts) => !parts.some((entry) => seen.has(entry)))
    .map((parts) => ({
      entries: parts as [Entry, ...Array<Entry>],
      ...fateOf(parts.flatMap((entry) => entry.views.map((place) => recheck(entry, place)))),
    }))
}
