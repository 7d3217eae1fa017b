import { counted } from "../../schemas/count.ts"
import type { Edit, Explanation, Trial } from "../../schemas/explanation.ts"
import type { Defect, Results } from "../../schemas/results.ts"

export const ABOUT_EXPLANATIONS =
  "A model wrote these accounts and patches, and may be wrong. It has no say in what is a defect. Verified means that the checks passed the patched element: whether its words are the right ones is for a person to read."

export const TRIAL_LABELS: Readonly<Record<Trial["outcome"], string>> = {
  verified: "Patch verified",
  failed: "Patch did not pass",
  refused: "Patch refused",
  untried: "No patch tried",
}

const EDIT_LABELS: Readonly<Record<Edit["do"], string>> = {
  "set-attribute": "Set the attribute",
  "remove-attribute": "Remove the attribute",
  rename: "Change its tag to",
  before: "Put before it",
  after: "Put after it",
  prepend: "Put at its start",
  append: "Put at its end",
  wrap: "Wrap it in",
  replace: "Replace it with",
}

export interface Change {
  readonly label: string
  readonly code: string
}

function codeOf({ do: kind, name = "", value = "" }: Edit): string {
  if (kind === "set-attribute") return `${name}="${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`
  return kind === "rename" ? `<${name}>` : kind === "remove-attribute" ? name : value
}

/** A patch as things for a person to do. */
export const changesOf = ({ patch }: Trial): Array<Change> => [
  ...(patch?.edits ?? []).map((edit) => ({ label: EDIT_LABELS[edit.do], code: codeOf(edit) })),
  ...(patch?.css ? [{ label: "Add the CSS", code: patch.css }] : []),
]

/** In the order of work, and only for the defects that these results hold. */
export function explainedOf({ defects, explanations = [] }: Results): Array<readonly [Defect, Explanation]> {
  return explanations.flatMap((explanation) => {
    const defect = defects.find(({ id }) => id === explanation.defect)
    return defect ? [[defect, explanation] as const] : []
  })
}

/** A line for each step and model. */
export const modelUseOf = ({ models = [] }: Results): Array<string> =>
  models.map(
    ({ step, model, calls, inputTokens, outputTokens }) =>
      `${model} for ${step}: ${counted(calls, "call")}, ${counted(inputTokens, "token")} sent, ${counted(outputTokens, "token")} received`,
  )
