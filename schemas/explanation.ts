import * as Schema from "effect/Schema"
import { EDIT_KINDS } from "./patch.ts"
import { optional, text } from "./results/fields.ts"

// The part of the results that a model has a hand in. None of it counts towards the status or the gate.

const Edit = Schema.Struct({
  do: Schema.Literals(EDIT_KINDS),
  name: optional(text("The attribute to set or remove, or the tag to rename to.")),
  value: optional(text("The attribute's value, or markup.")),
})
export type Edit = typeof Edit.Type

export const Patch = Schema.Struct({
  edits: Schema.Array(Edit).annotate({ description: "Of one element, in order." }),
  css: optional(text("Rules that follow the page's own, in the element's document or shadow root.")),
}).annotate({ identifier: "Patch", description: "A change of markup and CSS." })
export type Patch = typeof Patch.Type

export const Trial = Schema.Struct({
  outcome: Schema.Literals(["verified", "failed", "refused", "untried"]).annotate({
    description:
      "The patch cleared the defect and did no harm; it did not; it is more than markup and CSS; or there was none to try, or no way to try it.",
  }),
  reason: Schema.String,
  view: text("The id of the view."),
  selector: text("The element that the patch is for."),
  patch: optional(Patch.annotate({ description: "As it was applied. One that was not applied is not kept." })),
}).annotate({ identifier: "Trial", description: "What came of a patch on a fresh load of a view." })
export type Trial = typeof Trial.Type

export const Explanation = Schema.Struct({
  defect: text("The id of the defect."),
  model: text("As provider/model."),
  affected: text("Who meets the barrier."),
  why: text("What it keeps them from doing."),
  steps: Schema.Array(Schema.String).annotate({ description: "How to mend it, in order." }),
  effort: Schema.Literals(["small", "medium", "large"]).annotate({ description: "As the model guesses it." }),
  cached: Schema.Boolean.annotate({ description: "The answer is an earlier run's. The trial is always this run's." }),
  trial: Trial,
}).annotate({ identifier: "Explanation", description: "A model's account of one defect. The trial is the engine's." })
export type Explanation = typeof Explanation.Type
