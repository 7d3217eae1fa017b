import type { Catalog, Entry, Setting } from "../catalog.ts"
import type { Guide } from "../guide.ts"

/** The value of the criterion filter for rules that cite none. */
export const BEST_PRACTICE = "none"

/** The filters' values. An empty one lets everything through. */
export type Query = Readonly<
  Record<"search" | "impact" | "rule" | "criterion" | "page" | "standing" | "device" | "user" | "state", string>
>

export interface Match {
  readonly entry: Entry
  /** Those of its places that match. */
  readonly places: Entry["places"]
}

export const criteriaOf = ({ criteria }: Guide): Array<string> =>
  criteria.length > 0 ? criteria.map(({ number }) => number) : [BEST_PRACTICE]

const wordsOf = ({ rule, step, title, criteria, act }: Guide): string =>
  [rule, step, title, ...[...criteria, ...act].map(({ label }) => label)].join("\n")

/** Tests one word against each distinct text once, so that a place costs only a few look-ups. */
function hitsOf(
  word: string,
  { guides, pages, settings, texts }: Catalog,
): Record<"guides" | "pages" | "settings" | "texts", Array<boolean>> {
  const holds = (text: string): boolean => text.toLowerCase().includes(word)
  return {
    guides: guides.map((guide) => holds(wordsOf(guide))),
    pages: pages.map(({ label, href, title = "" }) => holds(href ?? label) || holds(title)),
    settings: settings.map(({ label }) => holds(label)),
    texts: texts.map(holds),
  }
}

/** The device, the user and the state must be those of one view. */
function isChosen({ standing, variants }: Setting, query: Query): boolean {
  const keys = (["device", "user", "state"] as const).filter((key) => query[key])
  if (query.standing && standing !== query.standing) return false
  return variants.some((variant) => keys.every((key) => variant[key] === query[key]))
}

/** The defects that pass every filter, with each word of the search in their rule, their id or one of their places. */
export function search(catalog: Catalog, query: Query): Array<Match> {
  const words = query.search.toLowerCase().match(/\S+/g) ?? []
  const hits = words.map((word) => ({ word, ...hitsOf(word, catalog) }))
  const allowed = catalog.guides.map(
    (guide) =>
      (!query.rule || guide.rule === query.rule) && (!query.criterion || criteriaOf(guide).includes(query.criterion)),
  )
  const chosenPage = query.page ? Number(query.page) : undefined
  const chosen = catalog.settings.map((setting) => isChosen(setting, query))
  const takesAnyPlace = chosenPage === undefined && chosen.every(Boolean)

  return catalog.entries.flatMap((entry) => {
    if (!allowed[entry.guide] || (query.impact && entry.card.impact !== query.impact)) return []
    const wanted = hits.filter(({ word, guides }) => !guides[entry.guide] && entry.card.id !== word)
    if (takesAnyPlace && wanted.length === 0) return [{ entry, places: entry.places }]
    const places = entry.places.filter(
      ([page, setting, ...parts]) =>
        chosen[setting] &&
        (chosenPage === undefined || page === chosenPage) &&
        wanted.every(
          ({ pages, settings, texts }) => pages[page] || settings[setting] || parts.some((part) => texts[part]),
        ),
    )
    return places.length > 0 ? [{ entry, places }] : []
  })
}
