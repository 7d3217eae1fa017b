import * as Effect from "effect/Effect"
import { DESKTOP } from "../../schemas/desktop.ts"
import { mergeLogins, type SavedLogin } from "../../schemas/login.ts"
import { Run } from "../run/current.ts"
import { withoutQuery } from "../visit/landing.ts"
import { limitsOn } from "../visit/limits.ts"
import { load } from "../visit/load.ts"
import { Unreached } from "../visit/unreached.ts"
import { withRetries } from "../visit/view.ts"
import type { Account, Grant } from "./account.ts"
import { makeAttempts, type Attempt, type Attempts, type Reaching } from "./attempt.ts"
import { countFailures, inUsersTurn, MOST_FAILURES, TOO_MANY_FAILURES } from "./failures.ts"
import { Jar } from "./jar.ts"
import { markOf } from "./mark.ts"
import { signIn } from "./sign-in.ts"

const REPLACE_IT = 'Give a fresh one, as "curbcut login" saves it.'

export const sendsPassword = ({ authorization = "" }: Readonly<Record<string, string>>): boolean =>
  /^basic /i.test(authorization)

const failIfSilent = ({ outcome, isSuspect }: Attempt): Effect.Effect<void, Unreached> =>
  outcome instanceof Unreached && !isSuspect ? Effect.fail(outcome) : Effect.void

function doubtAbout(account: Account, home: URL): string {
  const sign = `${withoutQuery(home)} lacks ${markOf(account)}`
  const fault = account.canSignIn
    ? `The login may not carry over to a new tab: ${sign}.`
    : `The login is not accepted, has expired, or is another site's: ${sign}. ${REPLACE_IT}`
  return `${fault} If that page never has it, name one that does as "home".`
}

/** A user's login through a run: made, tested and renewed. Each of its effects must run with no load under way. */
export class Login {
  readonly #account: Account
  readonly jar: Jar
  readonly attempts: Attempts
  /** A page that has shown the user as signed in. Loading it again tells a lost login from a page's own refusal. */
  witness: URL | undefined
  /** Why the login may never have held, if no witness was found at the start. */
  doubt: string | undefined
  /** Once set, it is the fate of all the user's further views. */
  lockout: Unreached | undefined
  #provenAt = -Infinity

  constructor(account: Account) {
    this.#account = account
    this.jar = new Jar(account.saved, (login) => account.rules.secrets.addLogin(login))
    this.attempts = makeAttempts(account, this.jar)
  }

  #lockOut(failure: Unreached): Reaching<never> {
    this.lockout = failure
    return Effect.fail(failure)
  }

  /** Gives the page of the site on which the sign-in ended, if it ended on one. */
  #signIn(from: SavedLogin, signers: ReadonlyArray<Grant>): Reaching<URL | undefined> {
    return signIn(this.#account, from, signers).pipe(
      Effect.catchTag("Unreached", (failure) => this.#lockOut(failure)),
      Effect.map(({ login, landed }) => {
        this.jar.replace(login)
        return landed && this.#account.rules.mayVisit(landed) ? landed : undefined
      }),
    )
  }

  /** Loads a page for what it says of the login. One that cannot be loaded says nothing, and fails. */
  #test(url: URL): Reaching<Attempt> {
    return Effect.gen({ self: this }, function* () {
      const { recipe } = yield* Run
      const asked = { url, isNamed: true, loginPage: this.#account.loginPage }
      const attempt = this.attempts.attempt(DESKTOP, (tab) => load(tab, asked, limitsOn(recipe.limits, DESKTOP)))
      const startedAt = performance.now()
      const tried = yield* withRetries(() => Effect.tap(attempt, failIfSilent))
      if (tried instanceof Unreached) {
        const reason = `The login could not be tested at ${withoutQuery(url)}. ${tried.reason}`
        return yield* new Unreached({ reason })
      }
      if (!tried.isSuspect) this.#provenAt = startedAt
      return tried
    })
  }

  /** This first load also shows whether the cookies rotate, before parallel loads can lose them. */
  #findWitness(landed: URL | undefined): Reaching<void> {
    const account = this.#account
    if (!sendsPassword(account.rules.headers)) return this.#loadWitness(landed)
    // With a password in a header, that load is a login, and each process of the run makes its own.
    return Effect.gen({ self: this }, function* () {
      if ((yield* countFailures(account, 0)) < MOST_FAILURES) return yield* this.#loadWitness(landed)
      return yield* this.#lockOut(new Unreached({ reason: `The login failed. ${TOO_MANY_FAILURES}` }))
    }).pipe(inUsersTurn(account))
  }

  #loadWitness(landed: URL | undefined): Reaching<void> {
    return Effect.gen({ self: this }, function* () {
      const { site } = yield* Run
      const { home, rules } = this.#account
      const candidates = new Set(home ? [home.href] : [(landed ?? site.start).href, site.start.href])
      for (const url of [...candidates].map((href) => new URL(href))) {
        const tried = yield* Effect.catchTag(this.#test(url), "Unreached", () => Effect.undefined)
        if (tried?.isSuspect === false) {
          this.witness = url
          return
        }
        // Each further page would be one more try of a wrong password.
        if (sendsPassword(rules.headers) && tried?.outcome instanceof Unreached && tried.outcome.isUnauthorized) {
          const reason = `The login failed: ${withoutQuery(url)} answered 401. Check the user name and the password.`
          yield* countFailures(this.#account, 1)
          return yield* this.#lockOut(new Unreached({ reason }))
        }
      }
    })
  }

  begin(): Reaching<void> {
    return Effect.gen({ self: this }, function* () {
      const { site } = yield* Run
      const { grants, saved, marker, home = site.start } = this.#account
      const earlier = grants.flatMap((grant) => grant.earlier ?? [])
      if (earlier.length > 0) {
        const others = grants.filter((grant) => !grant.earlier)
        yield* this.#findWitness(yield* this.#signIn(mergeLogins([saved, ...earlier]), others))
      }
      if (!this.witness) yield* this.#findWitness(yield* this.#signIn(saved, grants))
      if (!this.witness && marker) this.doubt = doubtAbout(this.#account, home)
    })
  }

  /** Whether the login is gone. A test that it has passed after the time `since` is not repeated. */
  isLost(since: number): Reaching<boolean> {
    if (!this.witness || this.#provenAt > since) return Effect.succeed(false)
    return Effect.map(this.#test(this.witness), ({ isSuspect }) => isSuspect)
  }

  renew(): Reaching<void> {
    const { canSignIn, saved, grants } = this.#account
    if (canSignIn) return Effect.asVoid(this.#signIn(saved, grants))
    const reason = `The login expired during the run, and the recipe has no actions to sign in again. ${REPLACE_IT}`
    return this.#lockOut(new Unreached({ reason }))
  }
}
