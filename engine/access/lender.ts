import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Device } from "../../schemas/results.ts"
import type { Browser } from "../browser/browser.ts"
import type { Tab, TabRules } from "../browser/tab.ts"
import type { CurbcutError } from "../errors.ts"
import { openTab, type Unreached } from "../visit/unreached.ts"
import type { Jar } from "./jar.ts"

const DEADLINE = "5 seconds"

export interface Loan {
  readonly tab: Tab
  /** The jar's, when the tab was given the login. */
  readonly version: number
  /** Hands the jar what the server has set in the tab since the last call. */
  readonly report: (isSignedIn: boolean) => Effect.Effect<void>
}

export interface Lender {
  /** Opens a blank tab that has the login, until the scope closes. */
  readonly lend: (device: Device) => Effect.Effect<Loan, Unreached | CurbcutError, Browser | Scope>
  /** A page that is being checked may have made one more request, and hold the only cookie that is still good. */
  readonly collect: Effect.Effect<void>
}

export function makeLender(jar: Jar, rules: TabRules): Lender {
  const loans = new Set<Loan>()
  const collect = Effect.suspend(() => Effect.forEach([...loans], ({ report }) => report(false), { discard: true }))

  const lend: Lender["lend"] = Effect.fnUntraced(function* (device) {
    if (jar.rotates) yield* collect
    const { version } = jar
    let held = jar.login
    const tab = yield* openTab({ device, rules, login: held })

    async function takeCookies(isSignedIn: boolean): Promise<void> {
      const names = new Set(tab.traffic.cookiesSet)
      tab.traffic.cookiesSet.clear()
      if (names.size === 0 || jar.login.cookies.length === 0) return
      const set = (await tab.context.cookies()).filter(({ name }) => names.has(name))
      rules.secrets.addCookies(set, jar.login)
      if (jar.holdsAny(names)) held = jar.update(held, set, isSignedIn)
    }
    const report: Loan["report"] = (isSignedIn) =>
      Effect.tryPromise(() => takeCookies(isSignedIn)).pipe(Effect.timeout(DEADLINE), Effect.ignore)

    const loan = { tab, version, report }
    loans.add(loan)
    yield* Effect.addFinalizer(() => Effect.map(report(false), () => loans.delete(loan)))
    return loan
  })

  return { lend, collect }
}
