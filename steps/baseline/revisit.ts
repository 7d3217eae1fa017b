import type { Entry, Place } from "../../schemas/baseline.ts"
import { match } from "../../schemas/matching/match.ts"
import { rechecker, rulesRunBy } from "../../schemas/matching/recheck.ts"
import { byText } from "../../schemas/order.ts"
import type { PageOfUser, RevisitContext } from "../../schemas/step.ts"

const nameOf = ({ page, user = "" }: PageOfUser): string => `${page}\n${user}`

/**
 * The next pages on which to look for the entries that have not been seen. One sighting shows that a defect is still
 * there, but only all of its pages show that it is fixed: so it gets one page, and then twice as many each time.
 */
export function pagesToRevisit(entries: ReadonlyArray<Entry>, { found, canVisit }: RevisitContext): Array<PageOfUser> {
  const { seen } = match(entries, found)
  const recheck = rechecker(found)
  const isRun = rulesRunBy(found)
  const devices = new Set(found.views.map(({ device }) => device))
  const isOpen = (place: Place): boolean => place.by !== "journey" && devices.has(place.device) && canVisit(place)

  const searches = entries
    .filter((entry) => !seen.has(entry) && isRun(entry))
    .map((entry) => {
      const tried = entry.views.filter((place) => !isOpen(place) && recheck(entry, place).outcome !== "unchecked")
      const open = new Map(entry.views.filter(isOpen).map(({ page, user }) => [nameOf({ page, user }), { page, user }]))
      return { open, wanted: Math.max(1, new Set(tried.map(nameOf)).size) }
    })
  const demand = new Map<string, number>()
  for (const { open } of searches) for (const name of open.keys()) demand.set(name, (demand.get(name) ?? 0) + 1)

  // Those with the least choice choose first, and the rest prefer a page that serves many.
  const chosen = new Map<string, PageOfUser>()
  const worthOf = (name: string): number => (chosen.has(name) ? Number.MAX_SAFE_INTEGER : (demand.get(name) ?? 0))
  for (const { open, wanted } of searches.sort((a, b) => a.open.size - b.open.size)) {
    const best = [...open].sort(([a], [b]) => worthOf(b) - worthOf(a) || byText(a, b))
    for (const [name, page] of best.slice(0, wanted)) chosen.set(name, page)
  }
  return [...chosen.values()]
}
