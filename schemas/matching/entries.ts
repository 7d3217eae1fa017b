import type { Entry, Place } from "../baseline.ts"
import { byText } from "../order.ts"
import type { Defect, Occurrence } from "../results.ts"
import { severity } from "../vocabulary.ts"
import { copiesOf } from "./copies.ts"
import { byPlace, copiesAt, keyOf, loadedKeyOf, placesOf, withCounts, type Audit } from "./places.ts"

/** What is wrong, apart from where. Only occurrences of one fault can match. */
export const faultOf = ({ step, rule, kind, cause = "" }: Pick<Defect, "step" | "rule" | "kind" | "cause">): string =>
  `${step}\n${rule}\n${kind}\n${cause}`

export const entryKeyOf = (entry: Entry): string => `${faultOf(entry)}\n${entry.component}`

const byEntry = (a: Entry, b: Entry): number =>
  byText(a.rule, b.rule) || byText(a.component, b.component) || byText(entryKeyOf(a), entryKeyOf(b))

/** Elements with various traits, as rows of data have, have none. */
export function traitOf(occurrences: ReadonlyArray<Occurrence>): string | undefined {
  const trait = occurrences[0]?.trait
  return occurrences.every((each) => each.trait === trait) ? trait : undefined
}

function tidyPlaces(places: ReadonlyArray<Place>): Array<Place> {
  const fullest = new Map<string, Place>()
  for (const place of places) {
    const other = fullest.get(keyOf(place))
    if (!other || copiesAt(place) > copiesAt(other)) fullest.set(keyOf(place), place)
  }
  // An explored state shows again all that its page does. Its name comes from the page's text, and would churn.
  const isRepeat = (place: Place): boolean => {
    const loaded = place.by === "explorer" ? fullest.get(loadedKeyOf(place)) : undefined
    return loaded !== undefined && copiesAt(loaded) >= copiesAt(place)
  }
  return [...fullest.values()].filter((place) => !isRepeat(place)).sort(byPlace)
}

/** Sorts entries, and joins those of one fault and component, as a merge of two branches may leave them. */
export function tidy(entries: ReadonlyArray<Entry>): Array<Entry> {
  const joined = [...Map.groupBy(entries, entryKeyOf).values()].map((same) => ({
    ...same.reduce((worst, entry) => (severity(entry.impact) > severity(worst.impact) ? entry : worst)),
    views: tidyPlaces(same.flatMap(({ views }) => views)),
  }))
  return joined.filter(({ views }) => views.length > 0).sort(byEntry)
}

/** The entries that would make all of a run's defects known. */
export function entriesOf({ views, defects }: Pick<Audit, "views" | "defects">): Array<Entry> {
  const places = placesOf(views)
  const entries = defects.flatMap(({ rule, cause, title, impact, kind, step, id, occurrences }) =>
    [
      ...Map.groupBy(
        occurrences.filter(({ unscripted }) => !unscripted),
        ({ component }) => component,
      ),
    ].map(([component, alike]): Entry => {
      const held = [...Map.groupBy(alike, ({ view }) => view)].flatMap(([view, here]) => {
        const place = places.get(view)
        return place ? [withCounts(place, copiesOf(here).length, here.length)] : []
      })
      const inList = alike.every(({ rows }) => rows) || undefined
      return { rule, component, cause, title, impact, kind, step, id, trait: traitOf(alike), inList, views: held }
    }),
  )
  return tidy(entries)
}
