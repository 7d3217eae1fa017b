import * as Effect from "effect/Effect"
import { isEmpty } from "../../schemas/login.ts"
import type { Device } from "../../schemas/results.ts"
import type { Tab } from "../browser/tab.ts"
import { isLoginPage, wall } from "../visit/landing.ts"
import type { Arrival } from "../visit/load.ts"
import { openTab, Unreached } from "../visit/unreached.ts"
import type { Account } from "./account.ts"
import type { Attempt, Reaching } from "./attempt.ts"
import { countFailures, inUsersTurn } from "./failures.ts"
import { Login, sendsPassword } from "./login.ts"
import { makeTurns } from "./turns.ts"

export type { Reaching }

export interface User {
  readonly account: Account
  /** For a request of the engine's own. */
  readonly headersFor: (url: URL) => Record<string, string>
  /** Takes the `Set-Cookie` headers of the answer to one. */
  readonly hear: (url: URL, cookies: ReadonlyArray<string>) => void
  /** A blank tab with a login that has just been tested, for work that has the site to itself. */
  readonly tab: (device: Device) => Reaching<Tab>
  /** Lets `go` take a tab to a view. Where the login turns out to have been lost, renews it and starts again. */
  readonly open: <A extends Arrival>(device: Device, go: (tab: Tab) => Reaching<A>) => Reaching<A>
}

const ENDS_LOGIN = "Loading the page ends the login. Exclude it."

/** Whether there is anything that the site could refuse or forget. */
const hasLogin = ({ grants, saved, marker, canSignIn, rules }: Account): boolean =>
  canSignIn ||
  marker !== undefined ||
  !isEmpty(saved) ||
  sendsPassword(rules.headers) ||
  grants.some((grant) => grant.prepare !== undefined)

/**
 * Finds out whether an attempt failed for want of the login, and if so renews that and tries again. It runs alone, so
 * the first of the pages in flight renews the login, and the others find their attempts stale.
 */
const recover = Effect.fnUntraced(function* <A extends Arrival>(
  account: Account,
  login: Login,
  first: Attempt<A>,
  attempt: Reaching<Attempt<A>>,
) {
  const redo = (failed: Attempt<A>) => Effect.andThen(failed.discard, attempt)
  yield* login.attempts.collect
  const tried = first.isStale() ? yield* redo(first) : first
  if (!tried.isSuspect) return tried
  if (login.lockout) return yield* login.lockout

  if (yield* login.isLost(tried.endedAt)) {
    yield* login.renew()
    const again = yield* redo(tried)
    if (!again.isSuspect || !(yield* login.isLost(again.endedAt))) return again
    yield* login.renew()
    return yield* new Unreached({ reason: ENDS_LOGIN })
  }

  // The witness may be public, cached, or content with a remembered user. Only signing in tells what a wall means.
  if (!tried.isWall || !account.canSignIn) return tried
  return yield* Effect.gen(function* () {
    if ((yield* countFailures(account, 0)) > 0) return tried
    yield* login.renew()
    const again = yield* redo(tried)
    // For all that is known, the password is wrong.
    if (again.isSuspect) yield* countFailures(account, 1)
    else if (!(again.outcome instanceof Unreached)) login.witness = new URL(again.outcome.survey.url)
    return again
  }).pipe(inUsersTurn(account))
})

/** The view's own outcome, once the login has been seen to. */
function verdictOf<A extends Arrival>(account: Account, login: Login, attempt: Attempt<A>): A | Unreached {
  const { outcome, isSuspect, isWall } = attempt
  // While the login is in doubt, each page must show the mark itself.
  const doubt = isSuspect ? login.doubt : undefined
  if (outcome instanceof Unreached) {
    return doubt === undefined || outcome.skip ? outcome : new Unreached({ reason: `${outcome.reason} ${doubt}` })
  }
  if (!account.marker) return outcome
  const url = new URL(outcome.survey.url)
  if (doubt !== undefined && !isLoginPage(url, account.loginPage)) return new Unreached({ reason: doubt })
  if (isWall) return new Unreached(wall("it shows a login form"))
  if (!isSuspect) login.witness ??= url
  // The mark has decided, so a password field is now just a part of the page.
  return { ...outcome, survey: { ...outcome.survey, loginForm: undefined } }
}

export const makeUser = Effect.fnUntraced(function* (account: Account) {
  const { rules, saved } = account
  const login = new Login(account)
  const { jar, attempts } = login
  const turn = makeTurns()
  const alone = turn(() => true)
  const unlessLockedOut = <A>(act: Reaching<A>): Reaching<A> =>
    Effect.suspend(() => (login.lockout ? Effect.fail(login.lockout) : act))

  const open: User["open"] = Effect.fnUntraced(function* (device, go) {
    if (!hasLogin(account)) return yield* go(yield* openTab({ device, rules, login: saved }))
    const attempt = unlessLockedOut(attempts.attempt(device, go))
    const first = yield* turn(() => jar.rotates)(attempt)
    const last = first.isSuspect || first.isStale() ? yield* alone(recover(account, login, first, attempt)) : first
    const verdict = verdictOf(account, login, last)
    return verdict instanceof Unreached ? yield* verdict : verdict
  })

  const tab: User["tab"] = Effect.fnUntraced(
    function* (device) {
      if (yield* login.isLost(performance.now())) yield* login.renew()
      if (login.doubt !== undefined && !login.witness) return yield* new Unreached({ reason: login.doubt })
      return (yield* attempts.lend(device)).tab
    },
    (opening) => alone(unlessLockedOut(opening)),
  )

  function headersFor(url: URL): Record<string, string> {
    if (login.lockout) return {}
    const cookie = jar.headerFor(url)
    return { ...(cookie === "" ? {} : { cookie }), ...(url.origin === rules.origin ? rules.headers : {}) }
  }

  if (hasLogin(account)) yield* Effect.scoped(Effect.catchTag(login.begin(), "Unreached", () => Effect.void))
  return { account, headersFor, hear: (url, cookies) => jar.hear(url, cookies), tab, open } satisfies User
})
