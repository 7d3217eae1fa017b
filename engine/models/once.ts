import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type { Asking, AskingOnce, KeptReply, ModelFault, Question, Reply } from "../../schemas/step.ts"
import { digestOf } from "../ids.ts"
import { Run } from "../run/current.ts"
import { dropAnswersBefore, recallAnswer, saveAnswer } from "../store/answers.ts"
import type { Store } from "../store/store.ts"
import { daysAgo, today } from "./days.ts"
import { endpointOf } from "./providers.ts"
import { wordingOf } from "./wording.ts"

const DAYS_KEPT = 90

/** Questions whose answers are kept in the store, until the scope closes. */
export const askingOnce = Effect.fnUntraced(function* ({ reserveModel }: Asking) {
  const { recipe, secrets } = yield* Run
  const runPromise = yield* FiberSet.makeRuntimePromise<Store>()
  const tidy = yield* Effect.cached(Effect.flatMap(daysAgo(DAYS_KEPT), dropAnswersBefore))
  /** By the model's name. A provider that is down would cost each further question its time-out and retries. */
  const outages = new Map<string, ModelFault>()

  async function askAnew<Answer>(name: string, question: Question): Promise<Reply<Answer>> {
    const outage = outages.get(name)
    if (outage) return { fault: outage }
    const { model, fault } = await reserveModel(name, { calls: 1 })
    const reply = model ? await model.ask<Answer>(question) : { fault }
    if (reply.fault?.kind === "provider") outages.set(name, reply.fault)
    return reply
  }

  async function askOnce<Answer>(name: string, question: Question): Promise<KeptReply<Answer>> {
    // All that is sent, and where to. It holds no secret that could be guessed from the hash.
    const sent = [name, endpointOf(name, process.env).url, wordingOf(question, secrets), recipe.models.contextSize]
    const id = digestOf(sent)
    const day = await runPromise(Effect.andThen(tidy, today))
    const known = await runPromise(recallAnswer(id, day))
    if (known !== undefined) return { answer: JSON.parse(known) as Answer, isCached: true }
    const reply = await askAnew<Answer>(name, question)
    if (!reply.fault) await runPromise(saveAnswer(id, JSON.stringify(reply.answer), day))
    return { ...reply, isCached: false }
  }
  return { askOnce } satisfies AskingOnce
})
