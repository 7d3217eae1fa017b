import type { Defect, Results } from "../../schemas/results.ts"
import { failingIds, ofKind } from "./defects.ts"

/**
 * The violations that are not waived: those that fail the gate, then other new ones, then the rest, each by rank.
 * One that only a persona met is left out, since its alert would open and close with the model's path.
 */
export function openViolations(results: Results): Array<Defect> {
  const failing = failingIds(results)
  const urgency = ({ id, baseline }: Defect): number => 2 * Number(failing.has(id)) + Number(baseline !== "known")
  return ofKind(results, "violation")
    .filter(({ waiver, unscripted }) => !waiver && !unscripted)
    .sort((a, b) => urgency(b) - urgency(a))
}
