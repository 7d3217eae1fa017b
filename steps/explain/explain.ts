import type { Explanation } from "../../schemas/explanation.ts"
import type { Defect, View } from "../../schemas/results.ts"
import type { JudgeContext, Judgement, ModelFault, StepContext } from "../../schemas/step.ts"
import { withoutVerdicts } from "../../schemas/verdicts.ts"
import { inOrderOfWork, occurrenceOf, topOf } from "./choice.ts"
import type { Options } from "./index.ts"
import { questionOf, type Answer } from "./question.ts"

type Context = JudgeContext & StepContext

async function explainOne(
  model: string,
  defect: Defect,
  views: ReadonlyMap<string, View>,
  { inspect, askOnce, tryPatch, site }: Context,
): Promise<Explanation | ModelFault> {
  const occurrence = occurrenceOf(defect, views)
  const { view, selector } = occurrence
  const spot = { defect: defect.id, view, selector }
  const { surroundings, reason = "The model wrote no patch." } = await inspect(spot)
  const question = questionOf({ defect, occurrence, view: views.get(view), surroundings }, site)
  const { answer, fault, isCached } = await askOnce<Answer>(model, question)
  if (fault) return fault
  const { affected, why, steps, effort, patch } = answer
  const hasPatch = surroundings && patch && (patch.edits.length > 0 || patch.css?.trim())
  return {
    defect: defect.id,
    model,
    affected: withoutVerdicts(affected),
    why: withoutVerdicts(why),
    steps: steps.map(withoutVerdicts).filter((step) => step !== ""),
    effort,
    cached: isCached,
    trial: hasPatch ? await tryPatch(spot, patch) : { outcome: "untried", reason, view, selector },
  }
}

/** A fault of the model is a notice, and never a gap: the audit is whole without an explanation. */
export async function explainAll({ model, top }: Options, context: Context): Promise<Judgement> {
  const { results } = context
  if (results.status === "failed") return {}
  const views = new Map(results.views.map((view) => [view.id, view]))
  const explained: Array<[Defect, Explanation]> = []
  const missed = new Map<string, Array<string>>()
  for (const defect of topOf(results, top)) {
    const outcome = await explainOne(model, defect, views, context)
    if ("kind" in outcome) missed.set(outcome.message, [...(missed.get(outcome.message) ?? []), defect.rule])
    else explained.push([defect, outcome])
  }
  return {
    explanations: inOrderOfWork(explained),
    notices: [...missed].map(([message, rules]) => `Not explained: ${rules.join(", ")}. ${message}`),
  }
}
