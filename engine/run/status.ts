import type { Results } from "../../schemas/results.ts"

/** A waived view keeps its own status, and counts as looked at as far as it was. */
export function statusOf({ views, gaps, journeys }: Pick<Results, "views" | "gaps" | "journeys">): Results["status"] {
  const isAnyChecked = views.some(({ status }) => status === "audited" || status === "partial")
  const isAnyShort = views.some(({ status, waiver }) => (status === "failed" || status === "partial") && !waiver)
  const isWhole = isAnyChecked && !isAnyShort && gaps.length === 0
  return isWhole && journeys.every(({ outcome }) => outcome === "achieved") ? "complete" : "incomplete"
}
