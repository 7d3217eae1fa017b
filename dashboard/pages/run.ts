import type { RecipeSource } from "../../engine/recipe/recipe.ts"
import { indexViews, reachOf } from "../../reporters/digest/defects.ts"
import { openViolations } from "../../reporters/digest/urgency.ts"
import { headlineOf } from "../../reporters/digest/verdict.ts"
import { baselineModel } from "../../reporters/html/baseline.ts"
import { overviewOf } from "../../reporters/html/overview.ts"
import { counted } from "../../schemas/count.ts"
import type { Results } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import { formLike } from "../form.ts"
import type { PageModel } from "./render.ts"
import { evidenceOf, sitePath } from "./rows.ts"

const FIRST = 5

export function runModel(results: Results, source: RecipeSource | undefined, base: string): PageModel {
  const { id, name } = results.run
  const violations = openViolations(results)
  const reviews = results.defects.filter(({ kind, waiver }) => kind === "review" && !waiver).length
  const viewOf = indexViews(results)
  const previous = results.history?.findLast(({ views }) => views > 0)
  return {
    ...overviewOf(results, evidenceOf(id, base)),
    title: `${headlineOf(results).title}: ${name}`,
    baseline: baselineModel(results),
    path: `/runs/${id}`,
    report: `${base}/runs/${id}/report`,
    sitePath: sitePath(name),
    comparePath: previous && `/compare?before=${previous.id}&after=${id}`,
    canRepeat: source !== undefined,
    canChange: formLike(source) !== undefined,
    canSave: source !== undefined && "inline" in source,
    isEmpty: summaryOf(results).views === 0,
    isWhole: results.status === "complete",
    first: violations.slice(0, FIRST).map((defect) => ({
      id: defect.id,
      impact: defect.impact,
      title: defect.title,
      element: defect.cause ?? defect.occurrences[0]?.selector,
      reach: reachOf(defect, viewOf),
    })),
    more: violations.length > FIRST && counted(violations.length - FIRST, "more violation"),
    reviews: reviews > 0 && counted(reviews, "item"),
  }
}
