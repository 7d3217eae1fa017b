import type { JsonSchema, ModelFaultKind } from "../../schemas/step.ts"

// What each provider's file implements: one request, with no retry and no time-out of its own.

export interface Request {
  /** With no slash at its end. */
  readonly url: string
  readonly key?: string | undefined
  readonly model: string
  readonly system: string
  readonly prompt: string
  readonly schema: JsonSchema
  readonly maxTokens: number
  readonly contextSize: number
  /** Carries the signal that cancels the request. */
  readonly fetch: typeof fetch
}

export interface Completion {
  readonly text: string
  /** Why the model stopped, if it did not finish. */
  readonly stop?: Extract<ModelFaultKind, "refusal" | "cut-off" | "too-long" | "nonsense"> | undefined
  /** Absent where the endpoint does not count. */
  readonly inputTokens?: number | undefined
  readonly outputTokens?: number | undefined
}

export type Client = (request: Request) => Promise<Completion>

/**
 * The libraries differ in what they retry and for how long, and Ollama's does neither, so `send.ts` does both for all.
 * Their logs, which a variable can turn on, would print prompts.
 */
export const PLAIN = { maxRetries: 0, timeout: 24 * 3_600_000, logLevel: "off" } as const
