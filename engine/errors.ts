import * as Data from "effect/Data"
import * as Effect from "effect/Effect"

/** Ends a command with exit 1. Its message is for the user: what happened, where, and what to do next. */
export class CurbcutError extends Data.TaggedError("CurbcutError")<{
  readonly message: string
  readonly cause?: unknown
}> {}

export const refuse = (message: string): Effect.Effect<never, CurbcutError> =>
  Effect.fail(new CurbcutError({ message }))

export { messageOf } from "../schemas/sentence.ts"
