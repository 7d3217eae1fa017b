import * as Effect from "effect/Effect"
import { byText } from "../../schemas/order.ts"
import type { Defect, View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { mergeDefects } from "../defects/merge.ts"
import type { Site } from "../site/site.ts"
import type { VisitRecord } from "../visit/task.ts"
import { Run } from "./current.ts"
import type { Variants } from "./plan.ts"
import { rulesOf } from "./rules.ts"
import { reviewVisits } from "./views.ts"
import { stepRecordOf } from "./step-record.ts"

export const byPlace = (a: View, b: View): number =>
  byText(a.url, b.url) ||
  byText(a.user ?? "", b.user ?? "") ||
  byText(a.device, b.device) ||
  Number(b.state === LOADED) - Number(a.state === LOADED) ||
  byText(a.state, b.state) ||
  byText(a.id, b.id)

/** The defects' occurrences follow the order of `views`, and not that in which visits ended. */
function defectsOf(records: ReadonlyArray<VisitRecord>, views: ReadonlyArray<View>): Array<Defect> {
  const places = new Map(views.map((view, index) => [view.id, index]))
  const placeOf = ({ occurrences: [first] }: Defect): number => places.get(first?.view ?? "") ?? 0
  const parts = records.flatMap(({ defects }) => defects).sort((a, b) => placeOf(a) - placeOf(b))
  const { asked = [], met = [] } = Object.groupBy(parts, ({ unscripted }) => (unscripted ? "met" : "asked"))
  // What a persona happens on adds occurrences to a defect, and leaves the impact by which it gates as it is.
  const defects = new Map(mergeDefects(asked).map((defect) => [defect.id, defect]))
  for (const defect of mergeDefects(met)) {
    const known = defects.get(defect.id)
    defects.set(defect.id, known ? { ...known, occurrences: [...known.occurrences, ...defect.occurrences] } : defect)
  }
  return [...defects.values()]
}

export const withPage = (view: View, site: Site): View => ({ ...view, page: site.keyOf(site.urlOf(view.url)) })

/** What the visits have found so far. Addresses are still relative to the site. */
export const findingsOf = Effect.fnUntraced(function* (
  visits: ReadonlyArray<VisitRecord>,
  { states }: Pick<Variants, "states">,
) {
  const { recipe, site } = yield* Run
  const { records, twins } = reviewVisits(visits)
  const named = new Set([LOADED, ...states.map(({ state }) => state.name)])
  const views = records
    .flatMap((record) => record.views)
    .map((view) =>
      withPage(view.journey !== undefined || named.has(view.state) ? view : { ...view, explored: true }, site),
    )
    .sort(byPlace)
  const steps = recipe.steps.map((planned) => stepRecordOf(planned, recipe))
  return { records, twins, steps, views, defects: defectsOf(records, views), rules: yield* rulesOf(records) }
})
