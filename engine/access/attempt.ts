import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Device } from "../../schemas/results.ts"
import type { Browser } from "../browser/browser.ts"
import type { Tab } from "../browser/tab.ts"
import type { CurbcutError } from "../errors.ts"
import type { Run } from "../run/current.ts"
import type { Store } from "../store/store.ts"
import { loginShownBy } from "../visit/landing.ts"
import type { Arrival } from "../visit/load.ts"
import { Unreached } from "../visit/unreached.ts"
import type { Account } from "./account.ts"
import type { Jar } from "./jar.ts"
import { makeLender, type Lender } from "./lender.ts"
import { showsMark } from "./mark.ts"

export type Reaching<A> = Effect.Effect<A, Unreached | CurbcutError, Run | Browser | Store | Scope.Scope>

/** One try at a view, and what it says of the login. */
export interface Attempt<A extends Arrival = Arrival> {
  readonly outcome: A | Unreached
  /** A lost login would have led to the same. */
  readonly isSuspect: boolean
  /** It met a login form, or was sent to one. */
  readonly isWall: boolean
  readonly endedAt: number
  /** Whether the login has changed by other hands since it began. */
  readonly isStale: () => boolean
  /** Closes its tab. */
  readonly discard: Effect.Effect<void>
}

export interface Attempts extends Lender {
  readonly attempt: <A extends Arrival>(device: Device, go: (tab: Tab) => Reaching<A>) => Reaching<Attempt<A>>
}

const suspicionOf = Effect.fnUntraced(function* (account: Account, outcome: Arrival | Unreached) {
  if (outcome instanceof Unreached) return { isSuspect: outcome.doubtsLogin === true, isWall: outcome.isWall === true }
  const { survey } = outcome
  const isSignedIn = (yield* showsMark(account, outcome.tab)) ?? survey.loginForm === undefined
  const isWall = !isSignedIn && loginShownBy(survey, account.loginPage).isWall
  return { isSuspect: !isSignedIn, isWall }
})

export function makeAttempts(account: Account, jar: Jar): Attempts {
  const lender = makeLender(jar, account.rules)

  const attempt = Effect.fnUntraced(function* <A extends Arrival>(device: Device, go: (tab: Tab) => Reaching<A>) {
    const scope = yield* Scope.fork(yield* Effect.scope)
    const { tab, version: lent, report } = yield* Scope.provide(lender.lend(device), scope)
    const outcome: A | Unreached = yield* Effect.catchTag(go(tab), "Unreached", Effect.succeed)
    const suspicion = yield* suspicionOf(account, outcome)
    const wasOvertaken = jar.version !== lent
    yield* report(!suspicion.isSuspect)
    const left = jar.version
    return {
      outcome,
      ...suspicion,
      endedAt: performance.now(),
      isStale: () => wasOvertaken || jar.version !== left,
      discard: Scope.close(scope, Exit.void),
    }
  })

  return { ...lender, attempt }
}
