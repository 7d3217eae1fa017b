import * as Data from "effect/Data"

/** Ends a command with exit 1. Its message is for the user: what happened, where, and what to do next. */
export class CurbcutError extends Data.TaggedError("CurbcutError")<{
  readonly message: string
  readonly cause?: unknown
}> {}

/** The first line of whatever was thrown. Playwright appends a call log to its messages. */
export function messageOf(thrown: unknown): string {
  const message = thrown instanceof Error ? thrown.message : String(thrown)
  return message.split("\n", 1)[0] ?? ""
}
