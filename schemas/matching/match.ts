import type { Entry, Place } from "../baseline.ts"
import type { Occurrence } from "../results.ts"
import { faultOf } from "./entries.ts"
import { knownFaults, type Known } from "./known.ts"
import { Pairing } from "./pairing.ts"
import { keyOf, placesOf, stateKeyOf, withCounts, type Audit } from "./places.ts"
import { KNOWN, NEW } from "./reasons.ts"

// The one matcher, for baselines and for comparing runs. docs/baselines.md says what counts as known and as new.

export interface Match {
  /** Absent if the occurrence is new. */
  readonly entry: Entry | undefined
  readonly why: string
}

export interface Matching {
  readonly of: (occurrence: Occurrence) => Match
  /** For each entry that was seen: the views that hold it now, by their keys. */
  readonly seen: ReadonlyMap<Entry, ReadonlyMap<string, Place>>
}

const UNKNOWN_FAULT: Match = { entry: undefined, why: NEW.fault }

/** `entries` must be tidy. */
export function match(entries: ReadonlyArray<Entry>, { views, defects }: Pick<Audit, "views" | "defects">): Matching {
  const places = placesOf(views)
  const faults = knownFaults(entries, new Set(places.values().map(stateKeyOf)))
  const matches = new Map<Occurrence, Match>()
  const seen = new Map<Entry, Map<string, Place>>()
  const record = (occurrence: Occurrence, known: Known | undefined, why: string): void => {
    matches.set(occurrence, { entry: known?.entry, why })
  }
  const see = (entry: Entry, place: Place): void => {
    seen.set(entry, (seen.get(entry) ?? new Map<string, Place>()).set(keyOf(place), place))
  }

  for (const [key, same] of Map.groupBy(defects, faultOf)) {
    const fault = faults.get(key)
    if (!fault) continue
    const occurrences = same.flatMap((defect) => defect.occurrences)
    const pairings = [...Map.groupBy(occurrences, ({ view }) => view)].flatMap(([view, here]) => {
      const place = places.get(view)
      if (!place) return []
      const pairing = new Pairing(fault, place, record)
      pairing.pairSame(here)
      pairing.pairChanged()
      return [pairing]
    })
    for (const pairing of pairings) {
      pairing.pairChangedElsewhere()
      pairing.pairOnOtherPage()
      pairing.pairRows()
      pairing.pairRearranged()
      pairing.conclude()
      for (const { entry } of pairing.dormant()) see(entry, pairing.place)
      for (const [{ entry }, { copies, members }] of pairing.shares)
        see(entry, withCounts(pairing.place, copies, members.length))
    }
  }

  // A person answers a review item once for all its occurrences, so further ones are nothing new.
  const reviews = new Map(entries.filter(({ kind }) => kind === "review").map((entry) => [entry.id, entry]))
  for (const { id, occurrences } of defects) {
    const entry = reviews.get(id)
    if (!entry) continue
    for (const occurrence of occurrences) {
      if (matches.get(occurrence)?.entry) continue
      matches.set(occurrence, { entry, why: KNOWN.review })
      const place = places.get(occurrence.view)
      if (place && !seen.has(entry)) see(entry, place)
    }
  }
  return { of: (occurrence) => matches.get(occurrence) ?? UNKNOWN_FAULT, seen }
}
