import * as Effect from "effect/Effect"
import { DESKTOP } from "../../schemas/desktop.ts"
import type { SavedLogin } from "../../schemas/login.ts"
import { isWeb } from "../../schemas/web.ts"
import type { Browser } from "../browser/browser.ts"
import { saveLogin } from "../browser/saved-login.ts"
import type { Tab } from "../browser/tab.ts"
import { callStep } from "../calls/call.ts"
import type { CurbcutError } from "../errors.ts"
import { Run } from "../run/current.ts"
import type { Store } from "../store/store.ts"
import { stoppedBy } from "../visit/acting.ts"
import { withoutQuery } from "../visit/landing.ts"
import { limitsOn } from "../visit/limits.ts"
import { load, surveying } from "../visit/load.ts"
import { pictureOf } from "../visit/picture.ts"
import { inTab, openTab, Unreached } from "../visit/unreached.ts"
import type { Account, Grant } from "./account.ts"
import { countFailures, inUsersTurn, MOST_FAILURES, TOO_MANY_FAILURES } from "./failures.ts"
import { markOf, showsMark } from "./mark.ts"
import { PopUpActor } from "./pop-ups.ts"

/** A second try outlasts a passing fault. A third would only repeat a wrong password. */
const TRIES_IN_A_ROW = 2

export interface SignedIn {
  readonly login: SavedLogin
  /** Where the browser ended up. */
  readonly landed?: URL
}

/** What shows that a sign-in has not worked, on the page where it ended. */
const signOfFailure = Effect.fnUntraced(function* (account: Account, tab: Tab, hasLoginForm: boolean) {
  const isMarked = yield* showsMark(account, tab)
  if (isMarked !== undefined) return isMarked ? undefined : `lacks ${markOf(account)}`
  if (hasLoginForm) return "still shows a login form"
  const status = tab.traffic.document(tab.documents.top.loaderId)?.response?.status ?? 200
  return status >= 400 && status !== 404 ? `answered ${status}` : undefined
})

/** A sign-in may well end on a page that lacks the mark, such as a welcome or the provider's own. */
const isMarkedAtHome = Effect.fnUntraced(
  function* (account: Account, tab: Tab) {
    if (!account.marker) return false
    const { recipe, site } = yield* Run
    yield* load(tab, { url: account.home ?? site.start, isNamed: true }, limitsOn(recipe.limits, DESKTOP))
    return yield* showsMark(account, tab)
  },
  Effect.catchTag("Unreached", () => Effect.succeed(false)),
)

const trySignIn = Effect.fnUntraced(function* (account: Account, login: SavedLogin, signers: ReadonlyArray<Grant>) {
  const { recipe } = yield* Run
  const limits = limitsOn(recipe.limits, DESKTOP)
  // Single sign-on goes through origins that the recipe need not know.
  const rules = { ...account.rules, mayVisit: isWeb, allowsPopUps: true }
  const tab = yield* openTab({ device: DESKTOP, rules, login })
  // No other order has these rules, so the lane is not worth keeping.
  yield* Effect.addFinalizer(() => Effect.sync(() => (tab.isBroken = true)))

  const actor = new PopUpActor(tab, rules, recipe, limits)
  const act = (grant: Grant, part: "prepare" | "signIn") =>
    callStep(grant.planned, (context) => grant[part]?.(actor.context(context))).pipe(
      Effect.catch((fault) => stoppedBy(tab, fault)),
    )
  for (const grant of account.grants) yield* act(grant, "prepare")
  for (const grant of signers) yield* act(grant, "signIn")

  const late = () => ({ reason: "The page after it did not come to rest." })
  const { url, loginForm } = yield* inTab(tab, limits.view, late, async (signal) => {
    await actor.settle(signal)
    return tab.documents.top.call(surveying, "survey")
  })
  const landed = url.startsWith("http") ? new URL(url) : undefined
  const sign = landed && (yield* signOfFailure(account, tab, loginForm !== undefined))
  if (landed && sign !== undefined) {
    const picture = yield* pictureOf(tab)
    const reason = `It ended on ${withoutQuery(landed)}, which ${sign}. Check the password and the actions.`
    if (!(yield* isMarkedAtHome(account, tab))) return yield* new Unreached({ reason, picture })
  }
  const saved = yield* inTab(tab, limits.view, late, () => saveLogin(tab.context))
  return { login: saved, landed: sign === undefined ? landed : undefined }
}, Effect.scoped)

const signInWithinLimit = Effect.fnUntraced(function* (
  account: Account,
  login: SavedLogin,
  signers: ReadonlyArray<Grant>,
) {
  let failure = new Unreached({ reason: TOO_MANY_FAILURES })
  for (let tries = 0; tries < TRIES_IN_A_ROW && (yield* countFailures(account, 0)) < MOST_FAILURES; tries++) {
    // Counted first and taken back on success, so that a try that is cut short by a kill counts too.
    yield* countFailures(account, 1)
    const outcome = yield* Effect.catchTag(trySignIn(account, login, signers), "Unreached", Effect.succeed)
    if (!(outcome instanceof Unreached)) return yield* Effect.as(countFailures(account, -1), outcome)
    failure = outcome
  }
  const subject = account.name === "" ? "The login" : `The login of "${account.name}"`
  return yield* new Unreached({ reason: `${subject} failed. ${failure.reason}`, picture: failure.picture })
})

/** Starts from `login`, stores what the account's grants prepare, and lets those among `signers` sign in. */
export const signIn = Effect.fnUntraced(function* (
  account: Account,
  login: SavedLogin,
  signers: ReadonlyArray<Grant>,
): Effect.fn.Return<SignedIn, Unreached | CurbcutError, Run | Browser | Store> {
  if (!signers.some((grant) => grant.signIn !== undefined)) {
    return account.grants.some((grant) => grant.prepare !== undefined)
      ? yield* trySignIn(account, login, [])
      : { login }
  }
  return yield* inUsersTurn(account)(signInWithinLimit(account, login, signers))
})
