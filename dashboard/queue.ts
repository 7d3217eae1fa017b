import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import { isDeepStrictEqual } from "node:util"
import { keepBrowserWarm } from "../engine/browser/warm.ts"
import { loadEngine } from "../engine/cli/audit.ts"
import type { Failure } from "../engine/cli/command.ts"
import { messageOf, type CurbcutError } from "../engine/errors.ts"
import type { Finished, RunSettings } from "../engine/run/request.ts"
import { isActive, type Audit, type Subject } from "./audit.ts"
import type { Workplace } from "./context.ts"

/** Runs audits one at a time, in the order asked for. Two at once would slow each other into time-outs. */
export interface AuditQueue {
  /** Those of this process, the oldest first. */
  readonly audits: ReadonlyArray<Audit>
  /** A subject that is under way already, as after a double click, is not taken twice. */
  add(subject: Subject): Audit
  /** Ends when the audit's pages are closed. */
  cancel(audit: Audit): Effect.Effect<void>
}

type Signals = Record<"cancelled" | "ended", Deferred.Deferred<void>>

const perform: (audit: Audit, workplace: Workplace) => Effect.Effect<Finished, Failure> = Effect.fnUntraced(function* (
  audit,
  { builtIns, stateFolder, cacheFolder, store, out },
) {
  const { startRun, resumeRun } = yield* loadEngine
  const settings: RunSettings = {
    builtIns: yield* builtIns,
    stateFolder,
    cacheFolder,
    store: store ?? stateFolder,
    onStart: (id) => void (audit.run = id),
    onProgress: (progress) => void (audit.progress = progress),
    onNotice: (message) => void (audit.notice = message),
  }
  const { subject } = audit
  return yield* "resume" in subject
    ? resumeRun(settings, subject.resume)
    : startRun(subject.source, { ...settings, out, note: subject.note })
})

function outcomeOf(exit: Exit.Exit<Finished | void, Failure>): Pick<Audit, "phase" | "error"> {
  if (Exit.isSuccess(exit)) {
    if (!exit.value) return { phase: "cancelled" }
    const { status, error } = exit.value.results
    return status === "failed" ? { phase: "failed", error } : { phase: "finished" }
  }
  const fault = Cause.squash(exit.cause)
  const error = Cause.hasFails(exit.cause)
    ? (fault as Failure).message
    : `An unexpected error, in a plugin or in Curbcut: ${messageOf(fault)}`
  return { phase: "failed", error }
}

export const makeQueue: (workplace: Workplace) => Effect.Effect<AuditQueue, CurbcutError, Scope.Scope> =
  Effect.fnUntraced(function* (workplace) {
    const warmly = yield* keepBrowserWarm()
    const audits: Array<Audit> = []
    const signals = new Map<Audit, Signals>()
    const line = yield* Queue.unbounded<readonly [Audit, Signals]>()

    const takeTurn = Effect.gen(function* () {
      const [audit, { cancelled, ended }] = yield* Queue.take(line)
      if (audit.phase === "waiting") {
        audit.phase = "running"
        const exit = yield* Effect.exit(Effect.raceFirst(warmly(perform(audit, workplace)), Deferred.await(cancelled)))
        Object.assign(audit, outcomeOf(exit))
      }
      signals.delete(audit)
      yield* Deferred.succeed(ended, undefined)
    })
    yield* Effect.forkScoped(Effect.forever(takeTurn))

    function add(subject: Subject): Audit {
      const twin = audits.find((each) => isActive(each) && isDeepStrictEqual(each.subject, subject))
      if (twin) return twin
      const run = "resume" in subject ? subject.resume : undefined
      const audit: Audit = { number: audits.length + 1, subject, phase: "waiting", run }
      const own: Signals = { cancelled: Deferred.makeUnsafe(), ended: Deferred.makeUnsafe() }
      audits.push(audit)
      signals.set(audit, own)
      Queue.offerUnsafe(line, [audit, own])
      return audit
    }

    const cancel = Effect.fnUntraced(function* (audit: Audit) {
      if (audit.phase === "waiting") audit.phase = "cancelled"
      const own = signals.get(audit)
      if (!own || !isActive(audit)) return
      audit.phase = "stopping"
      yield* Deferred.succeed(own.cancelled, undefined)
      yield* Deferred.await(own.ended)
    })

    return { audits, add, cancel }
  })
