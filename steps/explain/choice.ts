import type { Explanation } from "../../schemas/explanation.ts"
import type { Defect, Occurrence, Results, View } from "../../schemas/results.ts"
import { LOADED, severity } from "../../schemas/vocabulary.ts"

const isKnown = ({ baseline }: Defect | Occurrence): number => Number(baseline === "known")

/** The violations that are not waived: the new ones first, and otherwise as the results rank them. */
export const topOf = ({ defects }: Results, count: number): Array<Defect> =>
  defects
    .filter(({ kind, waiver, occurrences }) => kind === "violation" && !waiver && occurrences.length > 0)
    .sort((a, b) => isKnown(a) - isKnown(b))
    .slice(0, count)

/** The occurrence whose view is the surest to be reached again. */
export function occurrenceOf(defect: Defect, views: ReadonlyMap<string, View>): Occurrence {
  const costOf = (occurrence: Occurrence): number => {
    const view = views.get(occurrence.view)
    const marks = [occurrence.waiver, view?.journey !== undefined, isKnown(occurrence), view?.state !== LOADED]
    return marks.reduce<number>((cost, mark) => 2 * cost + Number(Boolean(mark)), 0)
  }
  return defect.occurrences.reduce((best, each) => (costOf(each) < costOf(best) ? each : best))
}

const EFFORTS: ReadonlyArray<Explanation["effort"]> = ["small", "medium", "large"]

/** What the checks found decides first. Among equals, a patch that works goes before a guess of little effort. */
export function inOrderOfWork(explained: ReadonlyArray<readonly [Defect, Explanation]>): Array<Explanation> {
  const isUnproven = ({ trial }: Explanation): number => Number(trial.outcome !== "verified")
  return explained
    .toSorted(
      ([a, ofA], [b, ofB]) =>
        isKnown(a) - isKnown(b) ||
        severity(b.impact) - severity(a.impact) ||
        isUnproven(ofA) - isUnproven(ofB) ||
        EFFORTS.indexOf(ofA.effort) - EFFORTS.indexOf(ofB.effort),
    )
    .map(([, explanation]) => explanation)
}
