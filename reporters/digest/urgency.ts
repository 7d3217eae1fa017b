import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { exampleOf, ofKind } from "./defects.ts"

export const failingIds = ({ gate }: Results): Set<string> =>
  new Set(gate.verdicts.flatMap(({ passed, defects }) => (passed ? [] : defects)))

/** The violations that are not waived: those that fail the gate, then other new ones, then the rest, each by rank. */
export function openViolations(results: Results): Array<Defect> {
  const failing = failingIds(results)
  const urgency = ({ id, baseline }: Defect): number => 2 * Number(failing.has(id)) + Number(baseline !== "known")
  return ofKind(results, "violation")
    .filter(({ waiver }) => !waiver)
    .sort((a, b) => urgency(b) - urgency(a))
}

/** The occurrence to mend first: a new one if there is one, and a waived one only if all are. */
export function firstToMend(defect: Defect): Occurrence | undefined {
  const open = defect.occurrences.filter(({ waiver }) => !waiver)
  const fresh = open.filter(({ baseline }) => baseline === "new")
  const occurrences = [fresh, open].find(({ length }) => length > 0) ?? defect.occurrences
  return exampleOf({ ...defect, occurrences })
}
