import * as Effect from "effect/Effect"
import { surplusOf } from "../history/prune.ts"
import { listedRuns } from "../history/listing.ts"
import type { Schedule } from "../recipe/recipe.ts"
import { describeOwner, isGoing, ownerOf } from "../run/owner.ts"
import { deleteRun } from "../store/history.ts"
import { loadRunsOfFiles, loadStandings, saveStanding, type RunOfFile, type Standing } from "../store/schedules.ts"
import { transaction, type Query } from "../store/store.ts"
import { lastTime, nextTime } from "./times.ts"

// Whose turn it is. The store decides, so that all the schedulers of a folder agree.

export type Turn = Standing & { readonly pending: number }

export type Answer =
  | { readonly kind: "later"; readonly at: number }
  | { readonly kind: "busy"; readonly owner: string }
  | { readonly kind: "now"; readonly turn: Turn }

const NOTE = "scheduled for "

/** It labels the run in the history, and is how an interrupted one is found again. */
export const noteOf = ({ pending }: Turn): string => NOTE + new Date(pending).toISOString().replace(".000", "")

const isScheduled = ({ note }: RunOfFile): boolean => note.startsWith(NOTE)

/** Takes the recipe's turn, if one is due and nothing else is running. However many times have passed, it is one turn. */
export const askForTurn = Effect.fnUntraced(function* (file: string, schedule: Schedule, now: number) {
  const timing = `${schedule.cron} ${schedule.timeZone}`
  const standings = yield* loadStandings
  const stored = standings.find((each) => each.file === file)
  // A new or edited schedule counts from now: it has missed nothing.
  const standing = stored?.timing === timing ? stored : { tries: 0, ...stored, file, timing, through: now }
  if (standing !== stored) yield* saveStanding(standing)

  const at = nextTime(schedule, standing.through)
  if (standing.pending === undefined && at > now) return { kind: "later", at } satisfies Answer

  // A run outlives a scheduler that was killed, and a person may have started one.
  const runs = (yield* loadRunsOfFiles).filter((run) => run.file === file || isScheduled(run))
  const rival = [...standings, ...runs].find(isGoing)?.owner
  if (rival !== undefined) return { kind: "busy", owner: describeOwner(rival) } satisfies Answer

  const begun = standing.pending === undefined ? { through: now, tries: 1 } : { tries: standing.tries + 1 }
  const pending = standing.pending ?? lastTime(schedule, now)
  const turn: Turn = { ...standing, ...begun, pending, owner: ownerOf(process.pid) }
  yield* saveStanding(turn)
  return { kind: "now", turn } satisfies Answer
}, transaction)

/** With `tries`, the turn stays pending. */
export const releaseTurn = Effect.fnUntraced(function* (turn: Turn, tries?: number) {
  // Another scheduler may have noted an edit of the schedule meanwhile.
  const standing = (yield* loadStandings).find(({ file }) => file === turn.file) ?? turn
  const pending = tries === undefined ? undefined : turn.pending
  yield* saveStanding({ ...standing, pending, tries: tries ?? 0, owner: undefined })
}, transaction)

export const runOf = (turn: Turn): Query<RunOfFile | undefined> =>
  Effect.map(loadRunsOfFiles, (runs) => runs.find(({ file, note }) => file === turn.file && note === noteOf(turn)))

/** Deletes the recipe's scheduled runs but for the newest `keep`, and gives their number. Runs made by hand stay. */
export const pruneScheduled = Effect.fnUntraced(function* (file: string, keep: number) {
  const own = new Set(
    (yield* loadRunsOfFiles).filter((run) => run.file === file && isScheduled(run)).map(({ id }) => id),
  )
  // They count together, even if the recipe's name has changed.
  const runs = (yield* listedRuns).filter(({ id }) => own.has(id)).map((run) => ({ ...run, name: file }))
  const surplus = surplusOf(runs, { keep })
  yield* Effect.forEach(surplus, ({ id }) => deleteRun(id))
  return surplus.length
}, transaction)
