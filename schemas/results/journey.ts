import * as Schema from "effect/Schema"
import { OUTCOMES } from "../vocabulary.ts"
import { count, optional, text, texts } from "./fields.ts"

const ActionCall = Schema.Record(Schema.String, Schema.Unknown)

export const Move = Schema.Struct({
  url: text("The address after it."),
  actions: Schema.Array(ActionCall).annotate({ description: "What was tried, as a recipe would give it." }),
  summary: optional(text("What happened in place of an action, such as the model's claim to be done.")),
  thought: optional(text("The model's reason. It is not verified.")),
  trouble: optional(text("What the engine refused or held back, or what went wrong.")),
  view: optional(text("The id of the view, where it led to a state that was new.")),
  screenshot: optional(text("A file, relative to results.json.")),
}).annotate({ identifier: "Move", description: "One step of a persona's journey." })
export type Move = typeof Move.Type

export const Observation = Schema.Struct({
  text: Schema.String,
  move: count("The place in `moves` of the step at which it was made, from 0."),
}).annotate({ identifier: "Observation", description: "A model's opinion. It is no defect, and never gates." })
export type Observation = typeof Observation.Type

export const Journey = Schema.Struct({
  name: Schema.String,
  step: Schema.String,
  device: Schema.String,
  user: optional(Schema.String),
  outcome: Schema.Literals(OUTCOMES),
  reason: optional(Schema.String),
  views: texts("The ids of its stages, in order."),
  unscripted: optional(Schema.Boolean.annotate({ description: "A model chose its path." })),
  goal: optional(Schema.String),
  model: optional(text("As provider/model.")),
  usage: optional(Schema.Struct({ calls: Schema.Int, inputTokens: Schema.Int, outputTokens: Schema.Int })),
  attempt: optional(count("With `repeat`: which attempt this is, from 1.")),
  successRate: optional(
    Schema.Struct({ achieved: Schema.Int, of: Schema.Int }).annotate({
      description: "With `repeat`: over all its attempts on this device and as this user, but for those that failed.",
    }),
  ),
  moves: optional(Schema.Array(Move).annotate({ description: "The path taken. The first is the start." })),
  observations: optional(Schema.Array(Observation)),
  replay: optional(
    Schema.Record(Schema.String, Schema.Unknown).annotate({
      description: "If it was achieved: the options of a `flow` that takes the same path.",
    }),
  ),
}).annotate({ identifier: "Journey" })
export type Journey = typeof Journey.Type
