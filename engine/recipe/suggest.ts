import { distance } from "fastest-levenshtein"

const MOST_LISTED = 20

const fold = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "")
const letters = (name: string): string => name.split("").toSorted().join("")

/** The name that was probably meant. Letter case and separators cost nothing, and swapped letters cost one. */
export function nearest(given: string, names: Iterable<string>): string | undefined {
  const typed = fold(given)
  const tolerance = Math.max(1, Math.floor(typed.length / 3))
  const ranked = [...names].map((name) => {
    const folded = fold(name)
    const edits = distance(typed, folded)
    const swapped = edits === 2 && letters(typed) === letters(folded)
    const isPart = typed.length >= 4 && folded.includes(typed)
    return { name, cost: swapped ? 1 : isPart ? Math.min(edits, tolerance) : edits }
  })
  return ranked.filter(({ cost }) => cost <= tolerance).toSorted((a, b) => a.cost - b.cost)[0]?.name
}

/** The end of a message about an unknown name: the nearest one, or else the choices if they are few. */
export function suggest(given: string | undefined, names: ReadonlyArray<string>): string {
  const meant = given === undefined ? undefined : nearest(given, names)
  if (meant !== undefined) return ` Did you mean "${meant}"?`
  return names.length > 0 && names.length <= MOST_LISTED ? ` Choose from: ${names.join(", ")}.` : ""
}
