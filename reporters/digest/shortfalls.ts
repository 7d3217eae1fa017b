import { leavesRunIncomplete } from "../../schemas/journeys.ts"
import type { Results, View } from "../../schemas/results.ts"
import { addressOf } from "./address.ts"
import { variantOf } from "./coverage.ts"
import { titleOf } from "./journeys.ts"
import { filterText } from "./verdict.ts"

/** One thing that was asked for and not looked at in full. */
export interface Shortfall {
  readonly kind: "error" | "gap" | "journey" | "failed" | "partial"
  readonly subject: string
  readonly reason: string
  readonly view?: View
}

/** Such as "/products on iphone (search)". */
export const placeOf = (view: View, { run }: Results): string =>
  `${addressOf(view.url, run).label} on ${variantOf(view)}`

/** For formats that list faults, in which an incomplete run would otherwise look clean. Waived views are included. */
export function shortfallsOf(results: Results): Array<Shortfall> {
  const { error, coverage, gaps, journeys, views } = results
  const shortfalls: Array<Shortfall> = []
  const held = filterText(results)
  if (held !== undefined) shortfalls.push({ kind: "gap", subject: "Filtered report", reason: held })
  if (error !== undefined) shortfalls.push({ kind: "error", subject: "The run", reason: error })
  if (coverage.audited + coverage.partial === 0) {
    shortfalls.push({ kind: "gap", subject: "The run", reason: "Nothing was audited." })
  }
  for (const { step, message } of gaps) shortfalls.push({ kind: "gap", subject: step ?? "The run", reason: message })
  for (const journey of journeys) {
    if (!leavesRunIncomplete(journey)) continue
    const reason = `It is ${journey.outcome}. ${journey.reason ?? ""}`.trim()
    shortfalls.push({ kind: "journey", subject: titleOf(journey), reason })
  }
  for (const view of views) {
    if (view.unscripted || (view.status !== "failed" && view.status !== "partial")) continue
    shortfalls.push({ kind: view.status, subject: placeOf(view, results), reason: view.reason ?? "", view })
  }
  return shortfalls
}
