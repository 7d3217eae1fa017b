import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { randomUUID } from "node:crypto"
import type { Allowance, Asking, ModelFault, Question, Reservation } from "../../schemas/step.ts"
import type { Stopwatch } from "../calls/stopwatch.ts"
import { messageOf } from "../errors.ts"
import { Run } from "../run/current.ts"
import { dropSpendingBefore, releaseAccount, releaseHolder, reserveCalls, type Cap } from "../store/spending.ts"
import type { Store } from "../store/store.ts"
import { faultOfShortage, Spender } from "./allowance.ts"
import { daysAgo, today } from "./days.ts"
import { endpointOf, type Endpoint } from "./providers.ts"

const DAYS_KEPT = 7

const ALL_GRANTED: ModelFault = {
  kind: "cap",
  message: "The journey has reserved all that it may. To spend more, raise models.perJourney.",
}

export interface Asker {
  /** The task or judge. What an earlier process left reserved for it is given back. */
  readonly holder: string
  readonly step: string
  /** On all its allowances together. */
  readonly cap?: Cap
  /** The step's, which stands still while a model is asked. */
  readonly stopwatch: Stopwatch
}

/** A step's way to models. When the scope closes, its questions are cancelled and its unused calls are given back. */
export const askingFor = Effect.fnUntraced(function* ({ holder, step, cap = {}, stopwatch }: Asker) {
  const { id: run, recipe, secrets } = yield* Run
  const accounts: Array<string> = []
  yield* Effect.addFinalizer(() => Effect.ignoreCause(Effect.forEach(accounts, releaseAccount)))
  const runPromise = yield* FiberSet.makeRuntimePromise<Run | Store>()
  const tidy = yield* Effect.cached(
    Effect.gen(function* () {
      yield* releaseHolder(run, holder)
      yield* dropSpendingBefore(yield* daysAgo(DAYS_KEPT))
    }),
  )

  const reserve = Effect.fnUntraced(function* (
    endpoint: Endpoint,
    allowance: Allowance,
  ): Effect.fn.Return<Reservation, never, Run | Store> {
    yield* tidy
    const day = yield* today
    const account = { id: randomUUID(), run, holder, day, step, model: secrets.redact(endpoint.name) }
    accounts.push(account.id)
    const shortage = yield* reserveCalls(account, recipe.models, allowance.calls)
    if (shortage) return { fault: faultOfShortage(shortage, allowance.calls) }
    const spender = new Spender(endpoint, account, allowance)
    return {
      model: {
        name: endpoint.name,
        ask: <Answer>(question: Question) => stopwatch.without(() => runPromise(spender.ask<Answer>(question))),
        usage: () => spender.usage,
      },
    }
  })

  const left = { calls: cap.calls ?? Infinity, tokens: cap.tokens ?? Infinity }
  function take(allowance: Required<Allowance>, sign: 1 | -1): void {
    for (const unit of ["calls", "tokens"] as const) if (left[unit] < Infinity) left[unit] -= sign * allowance[unit]
  }

  const reserveModel: Asking["reserveModel"] = async (name, { calls, tokens = Infinity }) => {
    if (recipe.isPowerless) throw new Error("No model is asked until a person has allowed the recipe.")
    if (!Number.isInteger(calls) || calls < 1) throw new Error("An allowance needs a whole number of calls, from 1.")
    const allowance = { calls: Math.min(calls, left.calls), tokens: Math.min(tokens, left.tokens) }
    if (allowance.calls === 0 || allowance.tokens === 0) return { fault: ALL_GRANTED }
    let endpoint: Endpoint
    try {
      endpoint = endpointOf(name, process.env)
    } catch (error) {
      return { fault: { kind: "provider", message: messageOf(error) } }
    }
    take(allowance, 1)
    const reservation = await runPromise(reserve(endpoint, allowance))
    if (reservation.fault) take(allowance, -1)
    return reservation
  }
  return { reserveModel } satisfies Asking
})
