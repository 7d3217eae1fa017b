import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { ofKind } from "./defects.ts"

/** Without a baseline, what is not waived is `open`. What only a persona met is `unscripted`. */
export type Standing = "new" | "open" | "known" | "unscripted" | "waived"

export const standingOf = ({ waiver, baseline, unscripted }: Defect | Occurrence): Standing =>
  waiver ? "waived" : unscripted ? "unscripted" : (baseline ?? "open")

/** The violations of each standing, in their rank. */
export function byStanding(results: Results): Record<Standing, Array<Defect>> {
  return {
    new: [],
    open: [],
    known: [],
    unscripted: [],
    waived: [],
    ...Object.groupBy(ofKind(results, "violation"), standingOf),
  }
}

export interface StandingCount {
  readonly name: "new" | "known" | "waived" | "fixed" | "not checked"
  readonly count: number
}

/** How the violations stand to the baseline. None without one. */
export function baselineCounts(results: Results): Array<StandingCount> {
  if (!results.baseline) return []
  const violations = byStanding(results)
  return [
    ...(["new", "known", "waived"] as const).map((name) => ({ name, count: violations[name].length })),
    { name: "fixed", count: results.baseline.fixed.length },
    { name: "not checked", count: results.baseline.notChecked.length },
  ]
}

export const waiverText = ({ reason, expires }: NonNullable<Defect["waiver"]>): string =>
  `Waived${expires === undefined ? "" : ` until ${expires}`}: ${reason}`

export const noveltyText = (occurrence: Occurrence | undefined): string | undefined =>
  occurrence?.baseline === "new" && occurrence.match !== undefined
    ? `New to the baseline. ${occurrence.match}`
    : undefined
