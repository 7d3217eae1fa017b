import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import { waitAskedBy } from "../../schemas/retry-after.ts"
import type { ModelFault, Question } from "../../schemas/step.ts"
import { spanOf } from "../calls/call.ts"
import type { ModelSettings } from "../recipe/recipe.ts"
import type { Environment } from "../recipe/variables.ts"
import type { Completion } from "./client.ts"
import type { Setback } from "./faults.ts"
import type { Endpoint } from "./providers.ts"

const FIRST_PAUSE_MS = 500
const LONGEST_PAUSE_MS = 8000
const LONGEST_WAIT_MS = 5 * 60_000

export type Sending = Pick<ModelSettings, "timeout" | "retries" | "contextSize"> & { readonly env: Environment }

/** Asks until there is an answer, a fault that will not pass, or no retry left. Interrupting it cancels the request. */
export const send = Effect.fnUntraced(function* (
  endpoint: Endpoint,
  question: Required<Question>,
  { timeout, retries, contextSize, env }: Sending,
): Effect.fn.Return<Completion, ModelFault> {
  const [client, { exchange }] = yield* Effect.promise(() => Promise.all([endpoint.load(), import("./transport.ts")]))
  // A request that timed out may have been paid for, so it is not sent again.
  const late: Setback = {
    kind: "provider",
    message: `${endpoint.name} did not answer within ${spanOf(timeout)}. If it needs longer, raise models.timeout.`,
  }
  const once = Effect.promise((signal) =>
    exchange(client, endpoint, { ...question, contextSize }, { env, signal }),
  ).pipe(Effect.timeoutOrElse({ duration: timeout, orElse: () => Effect.succeed(late) }))
  for (let attempt = 0; ; attempt++) {
    const outcome = yield* once
    if (!("kind" in outcome)) return outcome
    const { kind, message, isPassing, retryAfter } = outcome
    if (!isPassing || attempt >= retries) return yield* Effect.fail({ kind, message })
    const asked = waitAskedBy(retryAfter)
    if (asked !== undefined && asked > LONGEST_WAIT_MS)
      return yield* Effect.fail({ kind, message: `${message} It asks for a wait of ${spanOf(asked)}.` })
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS)
    yield* Effect.sleep(asked ?? pause * (yield* Random.nextBetween(0.75, 1)))
  }
})
