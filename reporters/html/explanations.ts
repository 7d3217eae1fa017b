import type { Results } from "../../schemas/results.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { indexViews, reachOf } from "../digest/defects.ts"
import { ABOUT_EXPLANATIONS, changesOf, explainedOf, TRIAL_LABELS } from "../digest/explanations.ts"

/** What `explanations.hbs` takes. */
export function explanationsModel(results: Results): object | undefined {
  const explained = explainedOf(results)
  if (explained.length === 0) return undefined
  const viewOf = indexViews(results)
  const rows = explained.map(([defect, { trial, ...account }], index) => {
    // A filter may have left the defect, and not this occurrence.
    const view = results.views.find(({ id }) => id === trial.view)
    return {
      ...account,
      place: index + 1,
      isOpen: index === 0,
      impact: defect.impact,
      title: defect.title,
      rule: defect.rule,
      reach: reachOf(defect, viewOf),
      trial: { ...trial, label: TRIAL_LABELS[trial.outcome], changes: changesOf(trial) },
      page: view && addressOf(view.url, results.run),
      variant: view && variantOf(view),
    }
  })
  return { count: rows.length, about: ABOUT_EXPLANATIONS, rows }
}
