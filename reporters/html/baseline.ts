import { counted, numeral } from "../../schemas/count.ts"
import type { PastDefect, Results } from "../../schemas/results.ts"
import { baselineCounts } from "../digest/standing.ts"

const MOST_DEFECTS = 200
const MOST_PAGES = 3

function pastModel(defects: ReadonlyArray<PastDefect>): object | undefined {
  if (defects.length === 0) return undefined
  return {
    count: numeral(defects.length),
    rows: defects.slice(0, MOST_DEFECTS).map(({ pages, ...defect }) => ({
      ...defect,
      pages: pages.slice(0, MOST_PAGES).join(", ") + (pages.length > MOST_PAGES ? " and others" : ""),
    })),
    more: defects.length > MOST_DEFECTS && counted(defects.length - MOST_DEFECTS, "more defect"),
  }
}

/** How the run stands to its baseline: the counts that the report leads with, and the defects that it did not see. */
export function baselineModel(results: Results): object | undefined {
  if (!results.baseline) return undefined
  const { file, fixed, notChecked } = results.baseline
  const counts = baselineCounts(results).map(({ name, count }) => ({
    name,
    id: name.replace(" ", "-"),
    count: numeral(count),
    isNone: count === 0,
  }))
  return { file, counts, fixed: pastModel(fixed), notChecked: pastModel(notChecked) }
}
