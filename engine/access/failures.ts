import * as Effect from "effect/Effect"
import { Run } from "../run/current.ts"
import { inTurn } from "../store/locks.ts"
import { countFailedLogins } from "../store/runs.ts"
import type { Store } from "../store/store.ts"
import type { Account } from "./account.ts"

// A user's failed logins. The count is stored, so it holds across a resume, and across workers.

/** Many an application locks an account at the next one. */
export const MOST_FAILURES = 3
export const TOO_MANY_FAILURES = `It has failed ${MOST_FAILURES} times in this run, and is not tried again.`

/** Adds to the count, and gives the sum. */
export const countFailures = ({ name }: Account, change: number): Effect.Effect<number, never, Run | Store> =>
  Run.use(({ id, secrets }) => countFailedLogins(id, secrets.seal(name), change))

/** One process at a time tries a user's password, so that each knows how the earlier tries have ended. */
export const inUsersTurn =
  ({ name }: Account) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | Run | Store> =>
    Run.use(({ id, secrets }) => inTurn(id, `login ${secrets.seal(name)}`)(effect))
