import * as Schema from "effect/Schema"
import { Defect } from "./results.ts"
import { optional, text } from "./results/fields.ts"

// The one definition of a baseline file: its types, and the source of baseline.v1.json.

export const BASELINE_FORMAT = 1

const count = (description: string): Schema.Int =>
  Schema.Int.annotate({ description }).check(Schema.isGreaterThanOrEqualTo(1))

export const Place = Schema.Struct({
  page: text("Without the site's origin."),
  device: Schema.String,
  user: optional(Schema.String),
  state: optional(text("Absent for the page as loaded.")),
  by: optional(
    Schema.Literals(["explorer", "journey"]).annotate({
      description: "What led to the state, if that may lead to it on another page next time.",
    }),
  ),
  copies: optional(count("How many copies the view held, with all rows of a list counted as one. By default 1.")),
  elements: optional(count("How many elements those copies were. By default, as many as `copies`.")),
}).annotate({ identifier: "Place", description: "A view that held the defect." })
export type Place = typeof Place.Type

export const Entry = Schema.Struct({
  rule: Schema.String,
  component: text("The element and its two nearest named ancestors, outermost first."),
  cause: Defect.fields.cause,
  title: Defect.fields.title,
  impact: Defect.fields.impact,
  kind: Defect.fields.kind,
  step: Schema.String,
  id: text("The defect's id. One that spans components, as a pale colour does, has an entry for each."),
  trait: optional(text("A hash of the element's id, target or text, by which it is recognized if it moves.")),
  inList: optional(Schema.Boolean.annotate({ description: "It was in a list in which other rows had the fault too." })),
  views: Schema.Array(Place).check(Schema.isMinLength(1)),
}).annotate({ identifier: "Entry", description: "One known fault in one component." })
export type Entry = typeof Entry.Type

export const Baseline = Schema.Struct({
  format: Schema.Literal(BASELINE_FORMAT),
  defects: Schema.Array(Entry),
}).annotate({ title: "Curbcut baseline, format 1" })
export type Baseline = typeof Baseline.Type
