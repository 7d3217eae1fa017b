import * as Schema from "effect/Schema"
import { optional, text } from "./fields.ts"

export const Waiver = Schema.Struct({
  reason: Schema.String,
  expires: optional(text("The last day on which it holds, as YYYY-MM-DD.")),
}).annotate({ identifier: "Waiver", description: "What it is on stays visible, and fails nothing." })
export type Waiver = typeof Waiver.Type
