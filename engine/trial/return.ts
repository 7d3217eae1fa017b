import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { accountsOf } from "../access/account.ts"
import { makeUser, type Reaching, type User } from "../access/user.ts"
import { Browser, makeBrowser } from "../browser/browser.ts"
import type { Tab } from "../browser/tab.ts"
import { Run } from "../run/current.ts"
import { setUpChecks } from "../run/needs.ts"
import { Plan, type Crawl, type Variants } from "../run/plan.ts"
import { variantsOf } from "../run/variants.ts"
import type { ViewLimits } from "../visit/limits.ts"
import { load, type Arrival } from "../visit/load.ts"
import type { Heading } from "../visit/log.ts"
import { reachState, type Route } from "../visit/reach.ts"
import { settingOf } from "../visit/setting.ts"
import { Unreached } from "../visit/unreached.ts"

/** The way back to a view of the results. */
export interface Return {
  readonly heading: Heading
  readonly limits: ViewLimits
  /** Takes a clean tab there, with writes held back from its first request. */
  readonly open: Reaching<Arrival>
}

/** Null for a page as it loads, and undefined for a state that the recipe no longer has. */
function routeTo(view: View, name: string, { states, explorers: [explorer] }: Variants): Route | null | undefined {
  if (name === LOADED) return null
  if (view.explored && explorer)
    return { planned: explorer.planned, reach: ({ perform }) => perform(view.actions ?? []).then(() => ({})) }
  const { planned, state } = states.find((each) => each.state.name === name) ?? {}
  if (!planned || !state) return undefined
  return { planned, before: state.before?.bind(state), reach: async (context) => (await state.reach(context), {}) }
}

/** A browser of its own, until the scope closes: the audit's has been closed, or was on another machine. */
export const prepareReturns = Effect.fnUntraced(function* (crawl: Crawl) {
  const { gateway, site, secrets } = yield* Run
  const browser = yield* makeBrowser(gateway.proxy, yield* setUpChecks)
  const [accounts, variants] = yield* Effect.all([accountsOf, variantsOf])
  const users = new Map<string, User>()

  const returnTo = Effect.fnUntraced(function* (view: View) {
    // A name that came from a variable is in the results as its placeholder.
    const [userName = "", deviceName = "", state = ""] = [view.user ?? "", view.device, view.state].map((name) =>
      secrets.unseal(name),
    )
    const account = accounts.find(({ name }) => name === userName)
    const route = routeTo(view, state, variants)
    if (!account || route === undefined)
      return yield* new Unreached({ reason: "The recipe's steps no longer give its user or state." })
    if (!users.has(userName)) users.set(userName, yield* makeUser(account))
    const address = site.addressOf(new URL(secrets.unseal(view.url)))
    const task = { id: view.id, user: userName, device: deviceName, address, isNamed: true }
    const { user, device, asked, limits } = yield* settingOf(task)

    const go = Effect.fnUntraced(function* (tab: Tab) {
      const held = yield* Effect.tryPromise({
        try: () => tab.holdWrites(),
        catch: () => new Unreached({ reason: "The browser could not hold writes back.", retry: "soon" }),
      })
      return yield* (route ? reachState(tab, asked, limits, route) : load(tab, asked, limits)).pipe(
        Effect.catch((stop) => withHeld(stop, held)),
      )
    })
    const heading = { id: view.id, url: address, device: deviceName, state, user: userName || undefined }
    return { heading, limits, open: user.open(device, go) } satisfies Return
  })
  const services = Context.make(Browser, browser).pipe(Context.add(Plan, { ...crawl, ...variants, users }))
  return { services, returnTo }
})

const GLANCE = "2 seconds"

/** A view that needs a write is out of reach for that reason, and the login is not in doubt. */
const withHeld = Effect.fnUntraced(function* (stop: Unreached, held: Awaited<ReturnType<Tab["holdWrites"]>>) {
  const write = yield* Effect.tryPromise(held).pipe(
    Effect.map(({ writes }) => writes.find(({ what, isOneWay }) => !isOneWay || what === "a form")),
    Effect.timeout(GLANCE),
    Effect.orElseSucceed(() => undefined),
  )
  if (!write || stop.isWall) return yield* stop
  return yield* new Unreached({ reason: `The way to its view sends ${write.what}, and a trial sends no write.` })
})
