import * as Effect from "effect/Effect"
import type { Allowance, ModelFault, Question, Reply, Usage } from "../../schemas/step.ts"
import { Run } from "../run/current.ts"
import { closeCall, openCall, type Account, type Shortage } from "../store/spending.ts"
import type { Store } from "../store/store.ts"
import { replyOf, validatorOf } from "./answer.ts"
import type { Endpoint } from "./providers.ts"
import { send } from "./send.ts"
import { wordingOf } from "./wording.ts"

/** Tokenizers differ. Prose takes about four bytes a token, and markup about three. */
const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3)

const counted = (tokens: number | undefined, text: string): number =>
  tokens !== undefined && Number.isSafeInteger(tokens) && tokens >= 0 ? tokens : tokensIn(text)

export function faultOfShortage({ scope, unit, left }: Shortage, wanted: number): ModelFault {
  const span = scope === "perRun" ? "this run" : "today (UTC)"
  return {
    kind: "cap",
    message: `The cap on model ${unit} for ${span} leaves ${left}, and up to ${wanted} are needed. To spend more, raise models.${scope}.${unit}.`,
  }
}

/** The one way in which a prompt leaves the machine: worded, under the caps, and counted. */
export class Spender {
  usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 }
  /** What the questions in flight may take. */
  #pending = { calls: 0, tokens: 0 }

  readonly #endpoint: Endpoint
  readonly #account: Account
  readonly #allowance: Allowance

  constructor(endpoint: Endpoint, account: Account, allowance: Allowance) {
    this.#endpoint = endpoint
    this.#account = account
    this.#allowance = allowance
  }

  #lack(wanted: number): string | undefined {
    const { calls, tokens = Infinity } = this.#allowance
    const { usage } = this
    if (usage.calls + this.#pending.calls >= calls) return `${calls} model ${calls === 1 ? "call" : "calls"}`
    const taken = usage.inputTokens + usage.outputTokens + this.#pending.tokens
    return taken + wanted > tokens ? `${tokens} tokens` : undefined
  }

  #hold(calls: number, tokens: number): void {
    this.#pending = { calls: this.#pending.calls + calls, tokens: this.#pending.tokens + tokens }
  }

  #count(calls: number, input: number, output: number): void {
    const { usage } = this
    this.usage = {
      calls: usage.calls + calls,
      inputTokens: usage.inputTokens + input,
      outputTokens: usage.outputTokens + output,
    }
  }

  ask<Answer>(question: Question): Effect.Effect<Reply<Answer>, never, Run | Store> {
    return Effect.gen({ self: this }, function* () {
      const { recipe, secrets } = yield* Run
      const validate = validatorOf(question.schema)
      const worded = wordingOf(question, secrets)
      const { system, prompt, maxTokens } = worded
      const most = tokensIn(system + prompt) + maxTokens
      const lack = this.#lack(most)
      if (lack) {
        const advice = "To spend more, raise the step's own limit or models.perJourney."
        return yield* Effect.fail<ModelFault>({ kind: "cap", message: `The allowance of ${lack} is spent. ${advice}` })
      }
      this.#hold(1, most)
      yield* Effect.addFinalizer(() => Effect.sync(() => this.#hold(-1, -most)))

      const shortage = yield* openCall(this.#account, recipe.models, most)
      if (shortage === "released")
        return yield* Effect.fail<ModelFault>({ kind: "cap", message: "The allowance has been given back." })
      if (shortage) return yield* Effect.fail(faultOfShortage(shortage, most))
      const close = (input: number, output: number): Effect.Effect<unknown, never, Store> => {
        this.#count(1, input, output)
        return closeCall(this.#account.id, most, input, output)
      }
      const sending = { ...recipe.models, env: process.env }
      const completion = yield* send(this.#endpoint, worded, sending).pipe(Effect.tapError(() => close(0, 0)))
      yield* close(counted(completion.inputTokens, system + prompt), counted(completion.outputTokens, completion.text))
      return replyOf<Answer>(this.#endpoint.name, completion, validate)
    }).pipe(
      Effect.scoped,
      Effect.catch((fault) => Effect.succeed({ fault })),
    )
  }
}
