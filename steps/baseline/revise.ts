import type { Entry, Place } from "../../schemas/baseline.ts"
import { entriesOf, entryKeyOf, tidy } from "../../schemas/matching/entries.ts"
import type { Matching } from "../../schemas/matching/match.ts"
import { copiesAt, elementsAt, keyOf, type Audit } from "../../schemas/matching/places.ts"
import type { Rechecker } from "../../schemas/matching/recheck.ts"

// What --update-baseline and --prune-baseline make of the entries.

export interface Reckoning {
  readonly entries: ReadonlyArray<Entry>
  readonly matching: Matching
  readonly recheck: Rechecker
}

/** What follows the site's data stays as it was written, or each update would change the file. */
function steadied(entry: Entry, old: Entry | undefined): Entry {
  if (!old) return entry
  const before = new Map(old.views.map((place) => [keyOf(place), place]))
  const steady = (place: Place): Place => {
    const was = before.get(keyOf(place))
    return was && copiesAt(was) === copiesAt(place) ? was : place
  }
  return { ...entry, trait: old.trait, inList: old.inList, views: entry.views.map(steady) }
}

/** Today's defects, and what is known of the views that could not be checked. */
export function updated({ entries, matching, recheck }: Reckoning, { views, defects }: Audit): Array<Entry> {
  // A waiver that accepted its findings for good could never expire.
  const accepted = defects.map((defect) => ({
    ...defect,
    occurrences: defect.occurrences.filter((each) => !each.waiver || matching.of(each).entry),
  }))
  const old = new Map(entries.map((entry) => [entryKeyOf(entry), entry]))
  const today = entriesOf({ views, defects: accepted }).map((entry) => steadied(entry, old.get(entryKeyOf(entry))))
  const unchecked = entries.map((entry) => ({
    ...entry,
    views: entry.views.filter((place) => recheck(entry, place).outcome === "unchecked"),
  }))
  return tidy([...today, ...unchecked.filter((entry) => entry.views.length > 0)])
}

/** The entries less what is fixed: whole defects, components, views and copies. Nothing is added. */
export function pruned({ entries, matching, recheck }: Reckoning): Array<Entry> {
  return tidy(
    entries.map((entry) => {
      const seen = matching.seen.get(entry)
      const views = entry.views.flatMap((place) => {
        if (recheck(entry, place).outcome !== "audited") return [place]
        const now = seen?.get(keyOf(place))
        if (!now) return []
        return copiesAt(now) < copiesAt(place) && elementsAt(now) < elementsAt(place) ? [now] : [place]
      })
      // One that has moved to other pages is not fixed, and must not come back as new.
      return seen && views.length === 0 ? entry : { ...entry, views }
    }),
  )
}
