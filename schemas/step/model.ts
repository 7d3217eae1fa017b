// How a journey or a judge asks a model. The engine holds the keys, the caps and the counts.

/**
 * - `nonsense`: the answer is not JSON, or does not fit the schema.
 * - `refusal`: the model, or its provider's filter, declined.
 * - `cut-off`: the answer reached `maxTokens` before its end.
 * - `too-long`: the prompt does not fit the model's context.
 * - `cap`: the allowance, or a cap of the recipe, is spent. Nothing was sent.
 * - `provider`: no key, no such model, no answer in time, or an error that outlasted the retries.
 */
export type ModelFaultKind = "nonsense" | "refusal" | "cut-off" | "too-long" | "cap" | "provider"

export interface ModelFault {
  readonly kind: ModelFaultKind
  /** For the user: what happened, and what to do about it. */
  readonly message: string
}

export interface Question {
  /** The instructions. Keep a page's text out of them. */
  readonly system: string
  readonly prompt: string
  /**
   * JSON Schema (draft 7) of an object, with no `$ref`. A provider is sent the part that it can enforce, and the answer
   * is validated against the whole. An optional property that is answered with null is left out.
   */
  readonly schema: Readonly<Record<string, unknown>>
  /** The most tokens of the answer, with any reasoning. The default is 4,096. */
  readonly maxTokens?: number
}

export type Reply<Answer> =
  | { readonly answer: Answer; readonly fault?: undefined }
  | { readonly answer?: undefined; readonly fault: ModelFault }

export interface Usage {
  /** Questions sent. The retries of one count once. */
  readonly calls: number
  readonly inputTokens: number
  readonly outputTokens: number
}

export interface Model {
  /** As `provider/model`. */
  readonly name: string
  /**
   * One call. The run's secrets are replaced by `${NAME}` in both texts. The wait does not count against the step's
   * deadline. It rejects only when the step has been stopped, or for a schema that is not valid.
   */
  readonly ask: <Answer>(question: Question) => Promise<Reply<Answer>>
  /** What this allowance has spent so far. */
  readonly usage: () => Usage
}

/** A journey's allowances are lowered to fit `models.perJourney` together. Without `tokens`, one takes all that are left. */
export interface Allowance {
  readonly calls: number
  /** Of prompts and answers together. */
  readonly tokens?: number
}

export type Reservation =
  | { readonly model: Model; readonly fault?: undefined }
  | { readonly model?: undefined; readonly fault: ModelFault }

export interface Asking {
  /**
   * Sets all the calls aside under the caps of the run and the day, or none, so that a journey that starts can finish.
   * What is left is given back when the step ends.
   */
  readonly reserveModel: (name: string, allowance: Allowance) => Promise<Reservation>
}

export type KeptReply<Answer> = Reply<Answer> & { readonly isCached: boolean }

export interface AskingOnce {
  /**
   * One call, unless the store has the answer to the very same question from the same model. After a fault of the
   * provider, further questions get that fault and are not sent. It rejects for a name that `verifyModel` refuses.
   */
  readonly askOnce: <Answer>(name: string, question: Question) => Promise<KeptReply<Answer>>
}

export interface VerifyContext {
  /** Throws a sentence for a name that is no `provider/model`, or whose key is not set where it is to be asked. It sends nothing. */
  readonly verifyModel: (name: string) => void
}
