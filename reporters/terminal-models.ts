import type { Explanation } from "../schemas/explanation.ts"
import type { Defect, Results } from "../schemas/results.ts"
import { changesOf, explainedOf, modelUseOf, TRIAL_LABELS } from "./digest/explanations.ts"
import type { Line } from "./terminal-line.ts"
import { aside, COLUMN, ruleLine, section } from "./terminal-parts.ts"
import { plainLine } from "./text/plain.ts"

function explanationLines([defect, { affected, why, trial }]: readonly [Defect, Explanation]): Array<Line> {
  const isVerified = trial.outcome === "verified"
  const changes = isVerified ? changesOf(trial) : []
  return [
    ruleLine(defect),
    { indent: COLUMN, text: plainLine(`${affected} ${why}`) },
    { indent: COLUMN, style: isVerified ? "green" : "dim", text: `${TRIAL_LABELS[trial.outcome]}: ${trial.reason}` },
    ...(isVerified ? [aside(trial.selector)] : []),
    ...changes.map(({ label, code }) => aside(plainLine(`${label}: ${code}`))),
  ]
}

export const modelSections = (results: Results): Array<Line> => [
  ...section("Order of work, in a model's words", explainedOf(results).flatMap(explanationLines)),
  ...section(
    "Models",
    modelUseOf(results).map((text) => ({ indent: 2, text })),
  ),
]
