import { byText } from "../../schemas/order.ts"
import type { Defect } from "../../schemas/results.ts"
import { severity } from "../../schemas/vocabulary.ts"

const reachOf = (defect: Defect): number => new Set(defect.occurrences.map(({ view }) => view)).size

/** Joins the parts of each defect, keeping their order. A defect is as bad as its worst part. */
export function mergeDefects(parts: Iterable<Defect>): Array<Defect> {
  return [...Map.groupBy(parts, ({ id }) => id).values()].map((group) => ({
    ...group.reduce((worst, part) => (severity(part.impact) > severity(worst.impact) ? part : worst)),
    occurrences: group.flatMap((part) => part.occurrences),
  }))
}

/** Violations first, then by impact, then by reach. */
export function rankDefects(defects: ReadonlyArray<Defect>): Array<Defect> {
  const ranks = defects.map((defect) => ({ defect, reach: reachOf(defect) }))
  ranks.sort(
    ({ defect: a, reach: reachOfA }, { defect: b, reach: reachOfB }) =>
      byText(b.kind, a.kind) ||
      severity(b.impact) - severity(a.impact) ||
      reachOfB - reachOfA ||
      b.occurrences.length - a.occurrences.length ||
      byText(a.rule, b.rule) ||
      byText(a.id, b.id),
  )
  return ranks.map(({ defect }) => defect)
}
