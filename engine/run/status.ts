import { leavesRunIncomplete } from "../../schemas/journeys.ts"
import type { Results } from "../../schemas/results.ts"

/** A waived view keeps its own status, and counts as looked at as far as it was. */
export function statusOf({ views, gaps, journeys }: Pick<Results, "views" | "gaps" | "journeys">): Results["status"] {
  const asked = views.filter(({ unscripted }) => !unscripted)
  const isAnyChecked = asked.some(({ status }) => status === "audited" || status === "partial")
  const isAnyShort = asked.some(({ status, waiver }) => (status === "failed" || status === "partial") && !waiver)
  const isWhole = isAnyChecked && !isAnyShort && gaps.length === 0
  return isWhole && !journeys.some(leavesRunIncomplete) ? "complete" : "incomplete"
}
