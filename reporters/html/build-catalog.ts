import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { exampleOf, failingIds, indexViews } from "../digest/defects.ts"
import { standingOf, waiverText } from "../digest/standing.ts"
import { cardOf } from "./card.ts"
import type { Catalog, Page, Place, Setting } from "./catalog.ts"
import { guideOf, type Guide } from "./guide.ts"
import type { Inliner } from "./pictures.ts"
import { reproductionOf, type Reproduction } from "./reproduction.ts"

/** What needs mending comes first, and has first call on the budget for pictures. */
const ORDER = ["new", "open", "known", "unscripted", "waived"]
const byNeed = (a: Defect | Occurrence, b: Defect | Occurrence): number =>
  ORDER.indexOf(standingOf(a)) - ORDER.indexOf(standingOf(b))

/** Gives each value's index in `values`, to which it is added the first time that its key is seen. */
function interner<Value>(values: Array<Value>): (key: string, make: () => Value) => number {
  const indexes = new Map<string, number>()
  return (key, make) => {
    if (!indexes.has(key)) indexes.set(key, values.push(make()) - 1)
    return indexes.get(key) as number
  }
}

export function buildCatalog(results: Results, inliner: Inliner): Catalog {
  const viewOf = indexViews(results)
  const failing = failingIds(results)
  const guides: Array<Guide> = []
  const pages: Array<Page> = []
  const settings: Array<Setting> = []
  const reproductions: Array<Reproduction> = []
  const texts: Array<string> = []
  const internGuide = interner(guides)
  const internPage = interner(pages)
  const internSetting = interner(settings)
  const internReproduction = interner(reproductions)
  const internText = interner(texts)
  const text = (value: string): number => internText(value, () => value)

  function settingOf(alike: ReadonlyArray<Occurrence>): number {
    const first = alike[0] as Occurrence
    const views = [...new Set(alike.map(({ view }) => viewOf(view)))]
    const label = [...new Set(views.map(variantOf))].join(", ")
    const standing = standingOf(first)
    const why = first.waiver ? waiverText(first.waiver) : first.match
    return internSetting(`${standing}\n${why}\n${label}`, () => ({
      label,
      variants: views.map(({ device, user, state }) => ({ device, user, state })),
      standing,
      why,
    }))
  }

  function placeOf(alike: ReadonlyArray<Occurrence>): Place {
    const { view, selector, html, message } = alike[0] as Occurrence
    const { url, title } = viewOf(view)
    const page = internPage(url, () => ({ ...addressOf(url, results.run), title }))
    return [page, settingOf(alike), text(selector), text(html), text(message)]
  }

  function placesOf(defect: Defect, example: Occurrence | undefined): Array<Place> {
    const occurrences = example ? [example, ...defect.occurrences.toSorted(byNeed)] : []
    const groups = Map.groupBy(occurrences, (each) => `${standingOf(each)}\n${viewOf(each.view).url}\n${each.selector}`)
    return [...groups.values()].map(placeOf)
  }

  const entries = results.defects.toSorted(byNeed).map((defect) => {
    const guide = guideOf(defect)
    const example = exampleOf(defect)
    const view = example && viewOf(example.view)
    return {
      card: cardOf(defect, example, { results, viewOf, failing }),
      guide: internGuide(JSON.stringify(guide), () => guide),
      reproduction: view && internReproduction(view.id, () => reproductionOf(view, results)),
      places: placesOf(defect, example),
      pictures: inliner.picturesOf(defect.evidence),
    }
  })
  return { entries, guides, pages, settings, reproductions, texts }
}
