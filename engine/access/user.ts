import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { DESKTOP } from "../../schemas/desktop.ts"
import type { SavedLogin } from "../../schemas/login.ts"
import type { Device } from "../../schemas/results.ts"
import type { Browser } from "../browser/browser.ts"
import type { Tab } from "../browser/tab.ts"
import type { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import type { Store } from "../store/store.ts"
import { isLoginAddress, wall } from "../visit/landing.ts"
import { limitsOn } from "../visit/limits.ts"
import { load, type Arrival } from "../visit/load.ts"
import { ifWilling } from "../visit/picture.ts"
import { openTab, Unreached } from "../visit/unreached.ts"
import type { Account } from "./account.ts"
import { Jar } from "./jar.ts"
import { markOf, showsMark, signIn } from "./sign-in.ts"
import { makeTurns } from "./turns.ts"

type Needs = Run | Browser | Store
export type Reaching<A> = Effect.Effect<A, Unreached | CurbcutError, Needs | Scope.Scope>

export interface User {
  readonly account: Account
  readonly headersFor: (url: URL) => Record<string, string>
  /** A blank tab with a login that has just been tested, for work that has the site to itself. */
  readonly tab: (device: Device) => Reaching<Tab>
  /** Lets `go` take a tab to a view. Where the login turns out to have been lost, renews it and starts again. */
  readonly open: <A extends Arrival>(device: Device, go: (tab: Tab) => Reaching<A>) => Reaching<A>
}

interface Attempt<A> {
  readonly outcome: A | Unreached
  /** It may have been made with a dead login. */
  readonly isSuspect: boolean
  /** Whether the login has changed by other hands since it began. */
  readonly isStale: () => boolean
  readonly discard: Effect.Effect<void>
}

/** With no `signedIn`, a wall is the only sign of a lost login. This many are taken for one that prove not to be. */
const MOST_GUESSES = 2

export const makeUser = Effect.fnUntraced(function* (account: Account): Effect.fn.Return<User, CurbcutError, Needs> {
  const { recipe, site } = yield* Run
  const { rules, grants, loginPage } = account
  const canSignIn = grants.some((grant) => grant.signIn !== undefined)
  const hasMark = grants.some((grant) => grant.isSignedIn !== undefined)
  const hasLogin = canSignIn || hasMark || account.saved.cookies.length + account.saved.origins.length > 0
  const jar = new Jar(account.saved)
  const turn = makeTurns()
  const alone = turn(() => true)
  const named = grants.findLast((grant) => grant.home !== undefined)?.home
  let home = new URL(named ?? site.start, site.start)
  /** Once set, it is the fate of all the user's further views. */
  let lockout: Unreached | undefined
  let guesses = 0

  const share = (tab: Tab, given: SavedLogin, isSignedIn: boolean): Effect.Effect<unknown> =>
    ifWilling(tab, async () => {
      const names = new Set(tab.traffic.cookiesSet)
      tab.traffic.cookiesSet.clear()
      if (!jar.holdsAny(names)) return
      jar.update(
        given,
        (await tab.context.cookies()).filter(({ name }) => names.has(name)),
        isSignedIn,
      )
    })

  const attempt = Effect.fnUntraced(function* <A extends Arrival>(device: Device, go: (tab: Tab) => Reaching<A>) {
    if (lockout) return yield* lockout
    const scope = yield* Scope.fork(yield* Effect.scope)
    const given = jar.login
    const tab = yield* Scope.provide(openTab({ device, rules, login: given }), scope)
    const outcome: A | Unreached = yield* Effect.catchTag(go(tab), "Unreached", Effect.succeed)
    const isMarked = outcome instanceof Unreached ? undefined : yield* showsMark(account, tab)
    const isSuspect =
      outcome instanceof Unreached
        ? outcome.doubtsLogin === true
        : !(isMarked ?? outcome.survey.loginForm === undefined)
    const wasOvertaken = jar.login !== given
    yield* share(tab, given, !isSuspect)
    const left = jar.login
    yield* Scope.addFinalizer(scope, share(tab, left, false))
    const isStale = (): boolean => wasOvertaken || jar.login !== left
    return { outcome, isSuspect, isStale, discard: Scope.close(scope, Exit.void) } satisfies Attempt<A>
  })

  /** Whether a page shows the user as signed in. One that cannot be loaded proves nothing, and its fault is passed on. */
  const holdsAt = Effect.fnUntraced(function* (url: URL) {
    const limits = limitsOn(recipe.limits, DESKTOP)
    const { outcome, isSuspect } = yield* attempt(DESKTOP, (tab) =>
      load(tab, { url, isNamed: true, loginPage }, limits),
    )
    if (isSuspect || !(outcome instanceof Unreached)) return !isSuspect
    return yield* new Unreached({
      reason: `The login could not be tested at ${url.href}. ${outcome.reason}`,
      retry: "soon",
    })
  }, Effect.scoped)

  const lockOut = (failure: Unreached): Effect.Effect<never, Unreached> => Effect.fail((lockout = failure))

  const renew = Effect.gen(function* () {
    if (!canSignIn) {
      const sign = hasMark ? `lacks ${markOf(account)}` : "shows a login wall"
      const reason = `The login is not accepted, or has expired: ${home.href} ${sign}. Give a fresh one, as "curbcut login" saves it.`
      return yield* lockOut(new Unreached({ reason }))
    }
    const { login, landed } = yield* Effect.catchTag(signIn(account), "Unreached", lockOut)
    jar.replace(login)
    return landed
  })

  const begin = Effect.gen(function* () {
    const landed = canSignIn ? yield* renew : undefined
    // The first test also shows whether the cookies rotate, before parallel loads can lose them.
    const homes = landed && named === undefined && site.mayVisit(landed) ? [landed, home] : [home]
    for (home of homes) if (yield* holdsAt(home)) return
    if (!hasMark) return
    if (!canSignIn) return yield* renew
    const reason = `The login worked, but does not carry over to a new tab: ${home.href} lacks ${markOf(account)} there.`
    return yield* lockOut(new Unreached({ reason }))
  })
  if (hasLogin) yield* Effect.catchTag(begin, "Unreached", () => Effect.void)

  /** Renews the login if it is lost, and tells whether it was. It must run alone. */
  const mend = Effect.fnUntraced(function* (isWall: boolean) {
    const isLost = hasMark ? !(yield* holdsAt(home)) : canSignIn && isWall && guesses++ < MOST_GUESSES
    if (isLost) yield* renew
    return isLost
  })

  /** The page's own outcome, now that the login is known to hold. */
  function verdictOf<A extends Arrival>({ outcome, isSuspect }: Attempt<A>): Effect.Effect<A, Unreached> {
    if (outcome instanceof Unreached) return Effect.fail(outcome)
    const { loginForm, url } = outcome.survey
    const isWall = hasMark && isSuspect && loginForm !== undefined && !isLoginAddress(new URL(url), loginPage)
    return isWall ? Effect.fail(new Unreached(wall("it shows a login form"))) : Effect.succeed(outcome)
  }

  const isWall = ({ outcome }: Attempt<Arrival>): boolean =>
    outcome instanceof Unreached ? outcome.isWall === true : !isLoginAddress(new URL(outcome.survey.url), loginPage)

  const open: User["open"] = Effect.fnUntraced(function* (device, go) {
    if (!hasLogin) return yield* go(yield* openTab({ device, rules, login: jar.login }))
    let latest = yield* turn(() => jar.rotates)(attempt(device, go))
    if (!latest.isSuspect) return yield* verdictOf(latest)
    // With no other load under way, a login that is lost twice over was lost to this very page.
    return yield* alone(
      Effect.gen(function* () {
        let renewals = 0
        while (latest.isSuspect) {
          if (!latest.isStale()) {
            if ((!hasMark && renewals > 0) || !(yield* mend(isWall(latest)))) break
            if (++renewals > 1) return yield* new Unreached({ reason: "Loading the page ends the login. Exclude it." })
          }
          yield* latest.discard
          latest = yield* attempt(device, go)
        }
        if (renewals > 0 && !latest.isSuspect) guesses = 0
        return yield* verdictOf(latest)
      }),
    )
  })

  const tab: User["tab"] = Effect.fnUntraced(function* (device) {
    if (lockout) return yield* lockout
    if (hasMark) yield* alone(mend(false))
    const given = jar.login
    const opened = yield* openTab({ device, rules, login: given })
    yield* Effect.addFinalizer(() => share(opened, given, false))
    return opened
  })

  function headersFor(url: URL): Record<string, string> {
    const cookie = jar.headerFor(url)
    return { ...(cookie === "" ? {} : { cookie }), ...(url.origin === rules.origin ? rules.headers : {}) }
  }

  return { account, headersFor, tab, open }
})
