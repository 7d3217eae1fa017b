import type { Entry } from "../../schemas/baseline.ts"
import { entriesOf, tidy } from "../../schemas/matching/entries.ts"
import { match } from "../../schemas/matching/match.ts"
import { rechecker } from "../../schemas/matching/recheck.ts"
import { unseenOf } from "../../schemas/matching/unseen.ts"
import type { Defect, Occurrence, Results } from "../../schemas/results.ts"

/** What a webhook's readers know so far. */
export interface Told {
  /** The violations that stand, with those that the last run could not look for. */
  readonly entries: ReadonlyArray<Entry>
  /** The ids of those told as fixed. One that returns is news, even if a stale baseline still knows it. */
  readonly fixed: ReadonlyArray<string>
  readonly isIncomplete: boolean
}

export interface Changes {
  /** Each with its new occurrences alone. */
  readonly introduced: ReadonlyArray<Defect>
  /** For each defect, an entry for each of its components. */
  readonly fixed: ReadonlyArray<readonly [Entry, ...Array<Entry>]>
  readonly becameIncomplete: boolean
}

export const NOTHING_TOLD: Told = { entries: [], fixed: [], isIncomplete: false }

const MOST_FIXED_KEPT = 5000

export const isAnyIn = ({ introduced, fixed, becameIncomplete }: Changes): boolean =>
  introduced.length > 0 || fixed.length > 0 || becameIncomplete

/** What is news in the results, and what will have been told once that is delivered. */
export function changesSince(told: Told, results: Results): { readonly changes: Changes; readonly next: Told } {
  const violations = results.defects.filter(({ kind }) => kind === "violation")
  const narrowed = (keep: (occurrence: Occurrence, defect: Defect) => boolean): Array<Defect> =>
    violations
      .map((defect) => ({ ...defect, occurrences: defect.occurrences.filter((each) => keep(each, defect)) }))
      .filter(({ occurrences }) => occurrences.length > 0)

  // Waived violations are matched too: they are still on the site, so they are not fixed.
  const matching = match(told.entries, results)
  const wasFixed = new Set(told.fixed)
  const introduced = narrowed((occurrence, { id }) => {
    if (occurrence.waiver || occurrence.unscripted || matching.of(occurrence).entry) return false
    return occurrence.baseline !== "known" || wasFixed.has(id)
  })

  const recheck = rechecker(results)
  const present = new Set(violations.map(({ id }) => id))
  const fixed = unseenOf(told.entries, matching, recheck)
    .filter(({ fate, entries }) => fate === "fixed" && !present.has(entries[0].id))
    .map(({ entries }) => entries)

  const standing = entriesOf({ views: results.views, defects: narrowed(({ waiver }) => !waiver) })
  const notLookedFor = told.entries.map((entry) => ({
    ...entry,
    views: entry.views.filter((place) => recheck(entry, place).outcome !== "audited"),
  }))
  const stillFixed = [...told.fixed.filter((id) => !present.has(id)), ...fixed.map(([{ id }]) => id)]
  const isIncomplete = results.status !== "complete"
  return {
    changes: { introduced, fixed, becameIncomplete: isIncomplete && !told.isIncomplete },
    next: { entries: tidy([...standing, ...notLookedFor]), fixed: stillFixed.slice(-MOST_FIXED_KEPT), isIncomplete },
  }
}
