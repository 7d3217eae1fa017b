import type { Explanation } from "../../schemas/explanation.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { ABOUT_EXPLANATIONS, changesOf, explainedOf, TRIAL_LABELS } from "../digest/explanations.ts"
import { code, prose } from "../text/markdown.ts"
import { blocks, ruleWords, section } from "./sections.ts"

function explanationOf(
  [defect, { model, affected, why, steps, effort, trial }]: readonly [Defect, Explanation],
  index: number,
): string {
  return blocks([
    `### ${index + 1}. ${ruleWords(defect)}`,
    `${code(defect.id)} · ${defect.impact} · written by ${code(model)}, which guesses at a ${effort} effort`,
    prose(`${affected} ${why}`),
    steps.map((step) => `1. ${prose(step)}`).join("\n"),
    `**${TRIAL_LABELS[trial.outcome]}** for ${code(trial.selector)} · ${prose(trial.reason)}`,
    changesOf(trial)
      .map((change) => `- ${change.label}: ${code(change.code)}`)
      .join("\n"),
  ])
}

export function explanationsSection(results: Results): string {
  const entries = explainedOf(results).map(explanationOf)
  return section("## Order of work", blocks(entries.length > 0 ? [`_${ABOUT_EXPLANATIONS}_`, ...entries] : []))
}
