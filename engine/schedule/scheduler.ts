import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { EXIT } from "../../schemas/exit-code.ts"
import type { Schedule } from "../recipe/recipe.ts"
import { inTurn } from "../store/locks.ts"
import type { Query } from "../store/store.ts"
import { readSchedule } from "./read.ts"
import { localTime } from "./times.ts"
import { askForTurn, noteOf, pruneScheduled, releaseTurn, runOf, type Turn } from "./turns.ts"

/** A new run of a recipe, or the rest of a stored one. */
export type Job = { readonly file: string; readonly note: string } | { readonly resume: string }

export interface Scheduling {
  /** Absolute paths. */
  readonly files: ReadonlyArray<string>
  /** Gives the exit code, or none if the run was killed. */
  readonly launch: (job: Job) => Effect.Effect<number | undefined>
  readonly log: (file: string, message: string) => Effect.Effect<void>
}

/** In milliseconds. So an edit is noticed, as is a clock that was set or a machine that slept. */
const LONGEST_SLEEP = 60_000
const RETRY_AFTER = 5000
/** A run that keeps being killed, as for want of memory, must not hold up the next ones for ever. */
const MOST_TRIES = 3

const ENDINGS: Readonly<Record<number, string>> = {
  [EXIT.passed]: "The run passed.",
  [EXIT.error]: "The run broke off, or could not start.",
  [EXIT.gateFailed]: "The gate failed.",
  [EXIT.incomplete]: "The run is incomplete.",
}

/** A database may have schedulers on other machines, whose processes cannot be seen from here. */
const alone = inTurn("schedules", "turn")

/** Gives whether the turn is over. */
const perform = Effect.fnUntraced(function* (turn: Turn, { timeZone }: Schedule, { launch, log }: Scheduling) {
  const say = (message: string): Effect.Effect<void> => log(turn.file, message)
  const subject = `the run due at ${localTime(turn.pending, timeZone)}`
  const earlier = yield* runOf(turn)
  if (earlier?.isFinished) return true
  if (turn.tries > MOST_TRIES)
    return yield* Effect.as(say(`Giving up ${subject}: it was killed ${MOST_TRIES} times.`), true)

  let code: number | undefined
  if (earlier) {
    yield* say(`Resuming ${subject}.`)
    code = yield* launch({ resume: earlier.id })
  }
  // A run whose recipe has changed cannot be resumed.
  if (!earlier || code === EXIT.error) {
    yield* say(`Starting ${subject}${earlier ? " afresh" : ""}.`)
    code = yield* launch({ file: turn.file, note: noteOf(turn) })
  }
  const ending = code === undefined ? undefined : ENDINGS[code]
  yield* say(ending ?? "The run was killed.")
  return ending !== undefined
})

const takeTurn = Effect.fnUntraced(function* (turn: Turn, schedule: Schedule, scheduling: Scheduling) {
  const isOver = yield* Effect.onInterrupt(perform(turn, schedule, scheduling), () => releaseTurn(turn, turn.tries - 1))
  yield* releaseTurn(turn, isOver ? undefined : turn.tries)
  const pruned = yield* pruneScheduled(turn.file, schedule.keep)
  if (pruned > 0) yield* scheduling.log(turn.file, `Deleted ${pruned} of its scheduled runs, to keep ${schedule.keep}.`)
  return isOver
})

/** Runs the recipes at their times, one run at a time, until it is interrupted. */
export function keepSchedules(scheduling: Scheduling): Query<never> {
  const lastSaid = new Map<string, string>()
  const sayOnce = (file: string, message: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (lastSaid.get(file) === message) return Effect.void
      lastSaid.set(file, message)
      return scheduling.log(file, message)
    })

  /** Gives the time at which to look at the recipe again. */
  const attend = Effect.fnUntraced(function* (file: string) {
    const schedule = yield* readSchedule(file)
    const now = yield* Clock.currentTimeMillis
    const answer = yield* askForTurn(file, schedule, now)
    if (answer.kind === "later") {
      yield* sayOnce(file, `The next run is at ${localTime(answer.at, schedule.timeZone)}.`)
      return answer.at
    }
    if (answer.kind === "busy") {
      yield* sayOnce(file, `It is due, and waits for the run of ${answer.owner}.`)
      return now + RETRY_AFTER
    }
    const isOver = yield* takeTurn(answer.turn, schedule, scheduling)
    return isOver ? now : (yield* Clock.currentTimeMillis) + RETRY_AFTER
  })

  return Effect.gen(function* () {
    const times = yield* Effect.forEach(scheduling.files, (file) =>
      Effect.catch(alone(attend(file)), ({ message }) =>
        Effect.as(sayOnce(file, `It is left out until this is mended:\n${message}`), Infinity),
      ),
    )
    const wait = Math.min(...times) - (yield* Clock.currentTimeMillis)
    if (wait > 0) yield* Effect.sleep(Math.min(wait, LONGEST_SLEEP))
  }).pipe(Effect.forever)
}
