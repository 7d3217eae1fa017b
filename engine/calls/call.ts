import * as Data from "effect/Data"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { sentence } from "../../schemas/sentence.ts"
import type { StepContext } from "../../schemas/step.ts"
import { messageOf } from "../errors.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { withStrayErrors } from "../run/stray-errors.ts"
import { stoppable } from "./stoppable.ts"
import { Stopwatch } from "./stopwatch.ts"

/** A step threw, hung or gave nonsense. The message is a sentence that names it. */
export class StepFault extends Data.TaggedError("StepFault")<{
  readonly message: string
  /** What it threw. */
  readonly cause?: unknown
  /** It may still be at work. */
  readonly isLate?: boolean
}> {}

export const spanOf = (milliseconds: number): string => Duration.format(Duration.millis(milliseconds))

/** In milliseconds. While a plugin computes, the other visits stand still and their deadlines run on. */
const LONGEST_SPIN = 20_000

export interface CallOptions {
  /** In milliseconds. By default, the limit for a step that is not about one view. */
  readonly deadline?: number
  /** In milliseconds, on top of the deadline. */
  readonly extraTime?: number
  /** Keeps the deadline, less the waits that it is told of. */
  readonly stopwatch?: Stopwatch
  /** The shape of what the step must give. */
  readonly answer?: Schema.Decoder<unknown>
}

/** As much of a run as a call needs, which one that could not start also has. */
type Caller = Pick<Run["Service"], "recipe" | "secrets" | "notices"> & { readonly site: { readonly start: URL } }
type Callee = Pick<PlannedStep, "step" | "folder" | "isPlugin">
type Act<A> = (context: StepContext) => A | Promise<A>

/** The one way in which the engine runs a step's code: under a deadline, with every fault turned into a value. */
export const callStepIn = Effect.fnUntraced(function* <A>(
  { site, recipe, secrets, notices }: Caller,
  { step, folder, isPlugin }: Callee,
  act: Act<A>,
  { deadline, extraTime = 0, stopwatch = new Stopwatch(), answer }: CallOptions = {},
): Effect.fn.Return<A, StepFault> {
  const limit = (deadline ?? recipe.limits.stepTimeout) + extraTime
  const subject = `The step "${step.name}"`
  const failure = (cause: unknown): StepFault =>
    new StepFault({ message: sentence(`${subject} failed: ${secrets.redact(messageOf(cause))}`), cause })

  const call = (signal: AbortSignal): Promise<A> => {
    const { promise, resolve, reject } = Promise.withResolvers<A>()
    let hasAnswered = false
    const onStray = (error: unknown): void => {
      if (hasAnswered)
        notices.push({
          step: step.name,
          message: sentence(`${subject} threw after it had finished: ${messageOf(error)}`),
        })
      else reject(error)
    }
    const begin = (): A | Promise<A> => act({ site: new URL(site.start), folder, signal })
    const answered = withStrayErrors(onStray, async () =>
      isPlugin ? stoppable(Math.min(limit, LONGEST_SPIN), begin) : begin(),
    )
    answered.finally(() => (hasAnswered = true)).then(resolve, reject)
    return promise
  }

  const setting = deadline === undefined ? "stepTimeout" : "viewTimeout"
  const late = `${subject} did not finish within ${spanOf(limit)}. If it needs longer, raise limits.${setting}.`
  const result = yield* Effect.tryPromise({ try: call, catch: failure }).pipe(
    Effect.raceFirst(
      Effect.andThen(stopwatch.after(limit), () => Effect.fail(new StepFault({ message: late, isLate: true }))),
    ),
  )
  if (answer) {
    yield* Schema.decodeUnknownEffect(answer)(result).pipe(
      Effect.mapError(
        ({ message }) =>
          new StepFault({ message: `${subject} gave an answer of the wrong shape: ${message.replace(/\s+/g, " ")}.` }),
      ),
    )
  }
  return result
})

export const callStep = <A>(planned: Callee, act: Act<A>, options?: CallOptions): Effect.Effect<A, StepFault, Run> =>
  Run.use((run) => callStepIn(run, planned, act, options))

/** For a step that is about the whole run: its fault makes the run incomplete, and the rest goes on. */
export const orGap =
  ({ step }: Pick<PlannedStep, "step">) =>
  <A, R>(effect: Effect.Effect<A, StepFault, R>): Effect.Effect<A | undefined, never, R | Run> =>
    Effect.catch(effect, ({ message }) => Run.useSync(({ gaps }) => void gaps.push({ step: step.name, message })))
