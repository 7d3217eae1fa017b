import * as Effect from "effect/Effect"
import { DESKTOP } from "../../schemas/desktop.ts"
import { mergeLogins, type SavedLogin } from "../../schemas/login.ts"
import { Run } from "../run/current.ts"
import { withoutQuery } from "../visit/landing.ts"
import { limitsOn } from "../visit/limits.ts"
import { load } from "../visit/load.ts"
import { withRetries } from "../visit/view.ts"
import { Unreached } from "../visit/unreached.ts"
import type { Account, Grant } from "./account.ts"
import { makeAttempts, type Attempts, type Reaching } from "./attempt.ts"
import { Jar } from "./jar.ts"
import { markOf } from "./mark.ts"
import { signIn } from "./sign-in.ts"

const REPLACE_IT = 'Give a fresh one, as "curbcut login" saves it.'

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

  /** Whether a page shows the user as signed in. One that cannot be loaded proves nothing, and fails. */
  #holdsAt(url: URL): Reaching<boolean> {
    return Effect.gen({ self: this }, function* () {
      const { recipe } = yield* Run
      const { loginPage, rules } = this.#account
      const asked = { url, isNamed: true, loginPage }
      const limits = limitsOn(recipe.limits, DESKTOP)
      const startedAt = performance.now()
      const tried = yield* withRetries(() =>
        Effect.filterOrElse(
          this.attempts.attempt(DESKTOP, (tab) => load(tab, asked, limits)),
          ({ outcome, isSuspect }) => isSuspect || !(outcome instanceof Unreached),
          ({ outcome }) => Effect.fail(outcome as Unreached),
        ),
      )
      if (tried instanceof Unreached) {
        return yield* new Unreached({
          reason: `The login could not be tested at ${withoutQuery(url)}. ${tried.reason}`,
        })
      }
      // Each further page would be one more try of a wrong password.
      if (sendsPassword(rules.headers) && tried.outcome instanceof Unreached && tried.outcome.isUnauthorized) {
        const reason = `The login failed: ${withoutQuery(url)} answered 401. Check the user name and the password.`
        if (!this.witness) return yield* this.#lockOut(new Unreached({ reason }))
      }
      if (!tried.isSuspect) this.#provenAt = startedAt
      return !tried.isSuspect
    })
  }

  /** This first load also shows whether the cookies rotate, before parallel loads can lose them. */
  #findWitness(landed: URL | undefined): Reaching<boolean> {
    return Effect.gen({ self: this }, function* () {
      const { site } = yield* Run
      const { home } = this.#account
      const candidates = home ? [home] : landed && landed.href !== site.start.href ? [landed, site.start] : [site.start]
      for (const url of candidates) {
        if (!(yield* Effect.catchTag(this.#holdsAt(url), "Unreached", () => Effect.succeed(false)))) continue
        this.witness = url
        return true
      }
      return false
    })
  }

  begin(): Reaching<void> {
    return Effect.gen({ self: this }, function* () {
      const { site } = yield* Run
      const { grants, saved, marker, home = site.start, canSignIn } = this.#account
      const earlier = grants.flatMap((grant) => grant.earlier ?? [])
      if (earlier.length > 0) {
        const others = grants.filter((grant) => !grant.earlier)
        if (yield* this.#findWitness(yield* this.#signIn(mergeLogins([saved, ...earlier]), others))) return
        this.lockout = undefined
      }
      if ((yield* this.#findWitness(yield* this.#signIn(saved, grants))) || !marker) return
      const cause = canSignIn
        ? "The login does not carry over to a new tab"
        : "The login is not accepted, has expired, or is another site's"
      const advice = canSignIn ? "" : ` ${REPLACE_IT}`
      this.doubt = `${cause}: ${withoutQuery(home)} lacks ${markOf(this.#account)}.${advice} If that page never has it, name one that does as "home".`
    })
  }

  /** Whether the login is known not to have held at a time, by `performance.now`, or since. */
  isLost(since: number): Reaching<boolean> {
    if (!this.witness || this.#provenAt > since) return Effect.succeed(false)
    return Effect.map(this.#holdsAt(this.witness), (holds) => !holds)
  }

  renew(): Reaching<void> {
    const { canSignIn, saved, grants } = this.#account
    if (canSignIn) return Effect.asVoid(this.#signIn(saved, grants))
    const reason = `The login expired during the run, and the recipe has no actions to sign in again. ${REPLACE_IT}`
    return this.#lockOut(new Unreached({ reason }))
  }
}

export const sendsPassword = ({ authorization = "" }: Readonly<Record<string, string>>): boolean =>
  /^basic /i.test(authorization)
