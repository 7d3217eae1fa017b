import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import os from "node:os"
import type { Plugin } from "../../schemas/step.ts"
import { findBrowser } from "../browser/find.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { loadCatalogue } from "../recipe/plugins.ts"
import { Problems, type RecipeError } from "../recipe/problems.ts"
import { secretsOf } from "../secrets/of-recipe.ts"
import { Secrets } from "../secrets/secrets.ts"
import { faultIn } from "../store/faults.ts"
import { HEARTBEAT } from "../store/lease.ts"
import { withoutPassword } from "../store/location.ts"
import { dropWorker, loadOrder, noteWorker, openRuns, type OpenRun } from "../store/sharing.ts"
import { withStore } from "../store/store.ts"
import { Log, log, writeEntry } from "../telemetry/log.ts"
import { withTraces } from "../telemetry/trace.ts"
import { VERSION } from "../version.ts"
import { accept, type Permits } from "./accept.ts"
import { join } from "./join.ts"

export interface WorkerSettings extends Pick<Permits, "env" | "folder" | "files" | "models" | "liveReader"> {
  /** A PostgreSQL address. */
  readonly store: string
  readonly builtIns: Plugin
  /** As a recipe would name them. */
  readonly plugins: ReadonlyArray<string>
  /** In place of each recipe's. */
  readonly concurrency: number | undefined
}

/** In milliseconds. The cause of a refusal may pass, as a site that was out of reach does. */
const RECONSIDER_AFTER = 30_000
/** In heartbeats. Joining costs a browser and a login, so a short lull is no reason to change runs. */
const LONGEST_LULL = 6

interface Worker {
  readonly name: string
  readonly permits: Permits
  readonly concurrency: number | undefined
  /** By the run's id. */
  readonly refusals: Map<string, { readonly reason: string; readonly at: number }>
}

const permitsOf = Effect.fnUntraced(function* (settings: WorkerSettings): Effect.fn.Return<Permits, RecipeError> {
  const problems = new Problems()
  const plugins = settings.plugins.map((name) => ({ specifier: { content: name }, folder: settings.folder }))
  const catalogue = yield* loadCatalogue(settings.builtIns, plugins, problems.report)
  const digests = catalogue.plugins.map(({ digest }) => digest)
  return problems.any ? yield* problems.toError() : { ...settings, plugins, digests }
})

const isWelcome = ({ refusals }: Worker, { id }: OpenRun): boolean =>
  performance.now() - (refusals.get(id)?.at ?? -Infinity) > RECONSIDER_AFTER

/** Tells the run that the worker is alive, until the run closes, or has nothing for it while another has. */
const stay = Effect.fnUntraced(function* (worker: Worker, id: string, isIdle: () => boolean) {
  for (let lull = 0; lull < LONGEST_LULL;) {
    yield* noteWorker(id, worker.name)
    yield* Effect.sleep(HEARTBEAT)
    const open = yield* openRuns
    const own = open.find((run) => run.id === id)
    if (!own) return
    const isWanted = open.some((run) => run.hasWaiting && isWelcome(worker, run))
    lull = isIdle() && !own.hasWaiting && isWanted ? lull + 1 : 0
  }
})

const refuse = Effect.fnUntraced(function* ({ name, refusals }: Worker, id: string, reason: string) {
  if (refusals.get(id)?.reason !== reason)
    yield* log({ level: "warn", event: "run.refused", message: `Refused the run ${id}. ${reason}`, run: id })
  refusals.set(id, { reason, at: performance.now() })
  yield* noteWorker(id, name, reason)
})

/** Whatever goes wrong with one run, the worker lives on for the others. Only a broken store ends it. */
function serve(worker: Worker, id: string) {
  const secrets = new Secrets()
  let underWay: number | undefined
  const crew = { concurrency: worker.concurrency, isWorker: true, onLoad: (visits: number) => (underWay = visits) }
  return Effect.gen(function* () {
    const data = yield* loadOrder(id)
    if (data === undefined) return
    const { order, recipe } = yield* accept(data, worker.permits)
    secretsOf(recipe, process.env, secrets)
    const staying = stay(worker, id, () => underWay === 0)
    yield* Effect.raceFirst(join({ id, order, recipe, secrets, crew }), staying).pipe(
      Effect.ensuring(Effect.ignoreCause(dropWorker(id, worker.name))),
    )
    yield* log({ event: "run.left", message: `Left the run ${id}.`, run: id })
  }).pipe(
    Effect.catchCauseIf(
      (cause) => !Cause.hasInterruptsOnly(cause) && faultIn(cause) === undefined,
      (cause) => refuse(worker, id, secrets.redact(messageOf(Cause.squash(cause)))),
    ),
  )
}

const serveNext = Effect.fnUntraced(function* (worker: Worker) {
  const open = yield* openRuns
  for (const id of worker.refusals.keys()) if (!open.some((run) => run.id === id)) worker.refusals.delete(id)
  const welcome = open.filter((run) => isWelcome(worker, run))
  const next = welcome.find(({ hasWaiting }) => hasWaiting) ?? welcome[0]
  if (next) yield* serve(worker, next.id)
})

/** Does the visits of a store's runs, one run at a time, until it is interrupted. */
export const runWorker = Effect.fnUntraced(function* (
  settings: WorkerSettings,
): Effect.fn.Return<void, CurbcutError | RecipeError> {
  const permits = yield* permitsOf(settings)
  yield* findBrowser()
  const name = `${os.hostname()}:${process.pid}`
  const worker: Worker = { name, permits, concurrency: settings.concurrency, refusals: new Map() }
  const message = `Waiting for runs in ${withoutPassword(settings.store)}.`
  yield* log({ event: "worker.ready", message, version: VERSION }).pipe(
    Effect.andThen(Effect.repeat(serveNext(worker), Schedule.spaced(HEARTBEAT / 2))),
    withStore(settings.store, { waitsForEver: true }),
    withTraces,
    Effect.onInterrupt(() => log({ event: "worker.stopped", message: "Stopped." })),
    Effect.provideService(Log, (entry) => writeEntry({ ...entry, worker: name })),
  )
})
