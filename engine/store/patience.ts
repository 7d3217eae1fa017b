import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { log } from "../telemetry/log.ts"
import { describe, faultIn, isPassing, type Fault } from "./faults.ts"

// How a process waits out a restart of PostgreSQL. Times are in milliseconds.

export interface Waiting {
  /** Also for a database that has yet to start. */
  readonly waitsForEver?: boolean
  readonly onNotice?: ((message: string) => void) | undefined
}

const LONGEST_WAIT = 5 * 60_000
const FIRST_PAUSE = 100
const LONGEST_PAUSE = 2000
/** A deadlock, or one connection that has gone stale, is over before this many tries. */
const QUIET_TRIES = 2
const NOTICE_INTERVAL = 30_000

interface Patient {
  readonly limit: number
  readonly tell: (fault: Fault) => Effect.Effect<void>
}

export const Patience = Context.Reference<Patient>("curbcut/Patience", {
  defaultValue: () => ({ limit: 0, tell: () => Effect.void }),
})

export function makePatience(store: string, { waitsForEver, onNotice }: Waiting): Patient {
  let toldAt = -Infinity
  function tell(fault: Fault): Effect.Effect<void> {
    if (performance.now() - toldAt < NOTICE_INTERVAL) return Effect.void
    toldAt = performance.now()
    const message = `Waiting for the store ${store}: ${describe(fault)}.`
    return onNotice ? Effect.sync(() => onNotice(message)) : log({ level: "warn", event: "store.waiting", message })
  }
  return { limit: waitsForEver ? Infinity : LONGEST_WAIT, tell }
}

/** Tries again for as long as the fault is one that passes. The pauses can be interrupted. */
export function patiently<A, E, R>(effect: Effect.Effect<A, E, R>, tries = 0, waited = 0): Effect.Effect<A, E, R> {
  return Effect.catchCauseIf(effect, isPassing, (cause) =>
    Patience.use(({ limit, tell }) => {
      if (waited >= limit) return Effect.failCause(cause)
      const pause = Math.min(FIRST_PAUSE * 2 ** tries, LONGEST_PAUSE)
      return (tries < QUIET_TRIES ? Effect.void : tell(faultIn(cause) as Fault)).pipe(
        Effect.andThen(Effect.interruptible(Effect.sleep(pause))),
        Effect.andThen(() => patiently(effect, tries + 1, waited + pause)),
      )
    }),
  )
}
