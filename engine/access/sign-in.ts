import * as Effect from "effect/Effect"
import { DESKTOP } from "../../schemas/desktop.ts"
import type { SavedLogin } from "../../schemas/login.ts"
import type { Browser } from "../browser/browser.ts"
import { saveLogin } from "../browser/saved-login.ts"
import type { Tab } from "../browser/tab.ts"
import { callStep } from "../calls/call.ts"
import type { CurbcutError } from "../errors.ts"
import { isWeb } from "../network/hosts.ts"
import { Run } from "../run/current.ts"
import { countFailedLogins } from "../store/runs.ts"
import type { Store } from "../store/store.ts"
import { Actor, looking, stoppedBy } from "../visit/acting.ts"
import { limitsOn } from "../visit/limits.ts"
import { surveying } from "../visit/load.ts"
import { pictureOf } from "../visit/picture.ts"
import { inTab, openTab, Unreached } from "../visit/unreached.ts"
import type { Account } from "./account.ts"

/** Many an application locks an account at the next one. The count is stored, so it holds across a resume. */
const MOST_FAILURES = 3
/** A second try outlasts a passing fault. A third would only repeat a wrong password. */
const TRIES_IN_A_ROW = 2

export interface SignedIn {
  readonly login: SavedLogin
  /** Where the browser ended up. */
  readonly landed?: URL
}

export const markOf = ({ grants }: Account): string =>
  grants.findLast(({ mark }) => mark)?.mark ?? "the sign of a login"

/** Whether the page in a tab shows the user as signed in. Undefined where the recipe gives no way to tell. */
export const showsMark = Effect.fnUntraced(function* (
  { grants }: Account,
  tab: Tab,
): Effect.fn.Return<boolean | undefined, Unreached, Run> {
  const grant = grants.findLast((each) => each.isSignedIn !== undefined)
  if (!grant) return undefined
  const { recipe } = yield* Run
  const shown = callStep(grant.planned, (context) => grant.isSignedIn?.(looking(tab, context)), {
    deadline: recipe.limits.viewTimeout,
  })
  return Boolean(yield* Effect.catch(shown, (fault) => stoppedBy(tab, fault)))
})

const trySignIn = Effect.fnUntraced(function* (account: Account) {
  const { recipe } = yield* Run
  const limits = limitsOn(recipe.limits, DESKTOP)
  // Single sign-on goes through origins that the recipe need not know.
  const tab = yield* openTab({ device: DESKTOP, rules: { ...account.rules, mayVisit: isWeb }, login: account.saved })
  // No other order has these rules, so the lane is not worth keeping.
  yield* Effect.addFinalizer(() => Effect.sync(() => (tab.isBroken = true)))
  const actor = new Actor(tab, recipe, limits)
  for (const grant of account.grants) {
    const acted = callStep(grant.planned, (context) => grant.signIn?.(actor.context(context)))
    yield* Effect.catch(acted, (fault) => stoppedBy(tab, fault))
  }

  const late = () => ({ reason: "The page after it did not come to rest." })
  const survey = yield* inTab(tab, limits.view, late, async (signal) => {
    await actor.settle(signal)
    return tab.documents.top.call(surveying, "survey")
  })
  const landed = survey.url.startsWith("http") ? new URL(survey.url) : undefined
  const isMarked = landed && (yield* showsMark(account, tab))
  if (landed && (isMarked === false || (isMarked === undefined && survey.loginForm !== undefined))) {
    const sign = isMarked === false ? `lacks ${markOf(account)}` : "still shows a login form"
    const reason = `It ended on ${landed.origin}${landed.pathname}, which ${sign}. Check the password and the actions.`
    return yield* new Unreached({ reason, picture: yield* pictureOf(tab) })
  }
  return { login: yield* inTab(tab, limits.view, late, () => saveLogin(tab.context)), landed }
}, Effect.scoped)

export const signIn = Effect.fnUntraced(function* (
  account: Account,
): Effect.fn.Return<SignedIn, Unreached | CurbcutError, Run | Browser | Store> {
  const { id } = yield* Run
  let failure = new Unreached({ reason: `It has failed ${MOST_FAILURES} times in this run, and is not tried again.` })
  for (
    let tries = 0;
    tries < TRIES_IN_A_ROW && (yield* countFailedLogins(id, account.name, 0)) < MOST_FAILURES;
    tries++
  ) {
    // Counted first and taken back on success, so that a try that is cut short by a kill counts too.
    yield* countFailedLogins(id, account.name, 1)
    const outcome = yield* Effect.catchTag(trySignIn(account), "Unreached", Effect.succeed)
    if (!(outcome instanceof Unreached)) return yield* Effect.as(countFailedLogins(id, account.name, -1), outcome)
    failure = outcome
  }
  const subject = account.name === "" ? "The login" : `The login of "${account.name}"`
  return yield* new Unreached({ reason: `${subject} failed. ${failure.reason}`, picture: failure.picture })
})
