import * as Effect from "effect/Effect"
import { CurbcutError, refuse } from "../errors.ts"
import { isFinished, type ListedRun } from "./listing.ts"

const LATEST = "latest"
const PREVIOUS = "previous"
const SEE_RUNS = 'List the stored runs with "curbcut runs".'

export const isRelative = (reference: string): boolean => reference === LATEST || reference === PREVIOUS

/** What `latest` and `previous` are relative to. */
export interface Anchor {
  /** By default, the name of the latest finished run. */
  readonly name?: string
  /** `previous` is the last run before this time. By default, the one before `latest`. */
  readonly before?: string
}

type Choice = Effect.Effect<ListedRun, CurbcutError>

function byRank(runs: ReadonlyArray<ListedRun>, reference: string, anchor: Anchor): Choice {
  const finished = runs.filter(isFinished)
  const name = anchor.name ?? finished[0]?.name
  const namesakes = finished.filter((run) => run.name === name)
  const [latest] = namesakes
  if (!latest) {
    return name === undefined
      ? refuse('This folder has no finished run. Start one with "curbcut run" or "curbcut scan".')
      : refuse(`This folder has no finished run named "${name}". ${SEE_RUNS}`)
  }
  if (reference === LATEST) return Effect.succeed(latest)
  const previous = namesakes.find(({ startedAt }) => startedAt < (anchor.before ?? latest.startedAt))
  return previous ? Effect.succeed(previous) : refuse(`There is no previous run of "${name}". ${SEE_RUNS}`)
}

function byId(runs: ReadonlyArray<ListedRun>, prefix: string): Choice {
  const [run, ...others] = runs.filter(({ id }) => id.startsWith(prefix))
  if (!run) return refuse(`No run in this folder has an id that starts with "${prefix}". ${SEE_RUNS}`)
  if (others.length > 0) {
    return refuse(`${others.length + 1} runs have an id that starts with "${prefix}". Give more of it. ${SEE_RUNS}`)
  }
  if (run.status === "running") return refuse(`The run ${run.id} is still going. Let it finish first.`)
  if (run.status === "unfinished") {
    return refuse(
      `The run ${run.id} is unfinished, so it has no results. "curbcut resume" continues the latest such run.`,
    )
  }
  return Effect.succeed(run)
}

/** The finished run that an id, the start of one, `latest` or `previous` names. `runs` come newest first. */
export const chooseRun = (runs: ReadonlyArray<ListedRun>, reference: string, anchor: Anchor): Choice =>
  isRelative(reference) ? byRank(runs, reference, anchor) : byId(runs, reference)
