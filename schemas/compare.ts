import { entriesOf } from "./matching/entries.ts"
import { match } from "./matching/match.ts"
import { placesOf } from "./matching/places.ts"
import { rechecker } from "./matching/recheck.ts"
import { unseenOf } from "./matching/unseen.ts"
import type { Defect, Results } from "./results.ts"
import { severity, type Impact } from "./vocabulary.ts"

/** Each defect is in one list. The occurrences of a defect name the views of the run that it is from. */
export interface Comparison {
  /** Of the later run, with a new occurrence in a view that the earlier one audited by the same rule. */
  readonly introduced: Array<Defect>
  /** Of the later run. */
  readonly remaining: Array<Defect>
  /** Of the earlier run. */
  readonly resolved: Array<Defect>
  /** Of the later run: those that remain, with another impact. */
  readonly changed: Array<{ readonly defect: Defect; readonly was: Impact }>
  /** Of either run: the other did not look where it is. */
  readonly notCompared: Array<{ readonly defect: Defect; readonly reason: string }>
}

/** Matches two runs as a baseline would, and draws no conclusion from what either did not audit. */
export function compareRuns(before: Results, after: Results): Comparison {
  const comparison: Comparison = { introduced: [], remaining: [], resolved: [], changed: [], notCompared: [] }
  const entries = entriesOf(before)
  const matching = match(entries, after)
  const recheckBefore = rechecker(before)
  const places = placesOf(after.views)

  for (const defect of after.defects.filter(({ unscripted }) => !unscripted)) {
    const { step, rule, kind } = defect
    const impacts = new Set<Impact>()
    let isIntroduced = false
    let blindSpot: string | undefined
    for (const occurrence of defect.occurrences) {
      const { entry } = matching.of(occurrence)
      const place = places.get(occurrence.view)
      if (entry) impacts.add(entry.impact)
      else if (place) {
        const looked = recheckBefore({ step, rule, kind, component: occurrence.component }, place)
        if (looked.outcome === "audited") isIntroduced = true
        else blindSpot ??= looked.why
      }
    }
    const [was] = [...impacts].sort((a, b) => severity(b) - severity(a))
    if (isIntroduced) comparison.introduced.push(defect)
    else if (!was) comparison.notCompared.push({ defect, reason: `In the earlier run, ${blindSpot}.` })
    else if (was === defect.impact) comparison.remaining.push(defect)
    else comparison.changed.push({ defect, was })
  }

  const unseen = new Map(unseenOf(entries, matching, rechecker(after)).map((each) => [each.entries[0].id, each]))
  for (const defect of before.defects) {
    const { fate, reason = "" } = unseen.get(defect.id) ?? {}
    if (fate === "fixed") comparison.resolved.push(defect)
    else if (fate) comparison.notCompared.push({ defect, reason: `The later run did not see it. ${reason}` })
  }
  return comparison
}
