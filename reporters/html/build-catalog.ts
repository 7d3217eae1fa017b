import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { exampleOf, indexViews } from "../digest/defects.ts"
import { cardOf } from "./card.ts"
import type { Catalog, Page, Place } from "./catalog.ts"
import { guideOf, type Guide } from "./guide.ts"
import { pictureInliner } from "./pictures.ts"

/** Gives each value's index in `values`, to which it is added the first time that its key is seen. */
function interner<Value>(values: Array<Value>): (key: string, make: () => Value) => number {
  const indexes = new Map<string, number>()
  return (key, make) => {
    if (!indexes.has(key)) indexes.set(key, values.push(make()) - 1)
    return indexes.get(key) as number
  }
}

export function buildCatalog(results: Results, context: ReporterContext): Catalog {
  const viewOf = indexViews(results)
  const failing = new Set(results.gate.verdicts.flatMap(({ passed, defects }) => (passed ? [] : defects)))
  const picturesOf = pictureInliner(context)
  const guides: Array<Guide> = []
  const pages: Array<Page> = []
  const texts: Array<string> = []
  const internGuide = interner(guides)
  const internPage = interner(pages)
  const internText = interner(texts)
  const text = (value: string): number => internText(value, () => value)

  function placeOf(alike: ReadonlyArray<Occurrence>): Place {
    const { view, selector, html, message } = alike[0] as Occurrence
    const { url, title } = viewOf(view)
    const variants = new Set(alike.map((each) => variantOf(viewOf(each.view))))
    const page = internPage(url, () => ({ ...addressOf(url, results.run), title }))
    return [page, text([...variants].join(", ")), text(selector), text(html), text(message)]
  }

  function placesOf(defect: Defect): Array<Place> {
    const example = exampleOf(defect)
    const occurrences = example ? [example, ...defect.occurrences] : []
    const groups = Map.groupBy(occurrences, ({ view, selector }) => `${viewOf(view).url}\n${selector}`)
    return [...groups.values()].map(placeOf)
  }

  const entries = results.defects.map((defect) => {
    const guide = guideOf(defect)
    return {
      card: cardOf(defect, viewOf, failing),
      guide: internGuide(JSON.stringify(guide), () => guide),
      places: placesOf(defect),
      pictures: picturesOf(defect.evidence),
    }
  })
  return { entries, guides, pages, texts }
}
