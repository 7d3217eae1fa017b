import * as Effect from "effect/Effect"
import { accountsOf } from "../access/account.ts"
import { makeUser } from "../access/user.ts"
import { browserOn, makeBrowser } from "../browser/browser.ts"
import { WarmHost } from "../browser/warm.ts"
import { openCache } from "../cache/cache.ts"
import { openGateway } from "../network/gateway.ts"
import { makePace } from "../network/pace.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { writtenOut } from "../secrets/of-recipe.ts"
import { sealedSite } from "../secrets/sealed-site.ts"
import { serveApplication } from "../serve/application.ts"
import { openSite } from "../site/site.ts"
import { loadEvidence } from "../store/evidence.ts"
import { isSharedStore } from "../store/store.ts"
import { checkAudiences } from "./audience.ts"
import { Run } from "./current.ts"
import { checkItineraries } from "./itinerary.ts"
import { setUpChecks } from "./needs.ts"
import type { Plan } from "./plan.ts"
import type { RunSettings } from "./request.ts"
import { sharedPace } from "./shared-pace.ts"
import { listingOf } from "./sources.ts"
import { variantsOf } from "./variants.ts"

// What each process does before its first visit, whether it has started the run or joins it as a worker.

/** Opens the way to the site, until the scope closes. `rateLimit` holds from the first request. */
export const openRun = Effect.fnUntraced(function* (
  given: Pick<Run["Service"], "id" | "recipe" | "briefing" | "secrets" | "attendant">,
  {
    onNotice = () => {},
    rateLimit = 0,
    mayReach,
    cacheFolder,
  }: Pick<RunSettings, "mayReach" | "onNotice" | "cacheFolder"> & { readonly rateLimit?: number },
) {
  const { id, recipe, secrets } = given
  const gateway = yield* openGateway({ ...recipe.network, env: process.env, mayReach })
  const pace = makePace(onNotice, (yield* isSharedStore) ? yield* sharedPace(id) : undefined)
  pace.limit(rateLimit)
  yield* serveApplication(recipe, gateway, onNotice)
  const site = sealedSite(yield* openSite(recipe.site, { allow: recipe.allow, gateway, pace }), secrets)
  const exhibited = new Set((yield* loadEvidence(id)).keys())
  const cache =
    cacheFolder === undefined
      ? undefined
      : yield* openCache(cacheFolder, { recipe, site, secrets, gateway, pace }, onNotice)
  return Run.of({ ...given, cache, site, gateway, pace, exhibited, gaps: [], notices: [] })
})

/** A browser that is fit for the recipe's checks. */
export const startBrowser = Effect.gen(function* () {
  const { gateway, recipe } = yield* Run
  const [window, warm] = [yield* setUpChecks, yield* WarmHost]
  if (window || !warm) return yield* makeBrowser(gateway.proxy, window)
  const checks = stepsOf(recipe, "check").map(({ step, options }) => [step.name, options])
  return yield* browserOn(yield* warm(gateway.proxy, JSON.stringify([recipe.standard, recipe.plugins, checks])))
})

/** As whom, and on what: the answers of the access and variant steps. */
export const castOf = Effect.gen(function* () {
  const { recipe, briefing, secrets } = yield* Run
  const [accounts, variants] = yield* Effect.all([accountsOf, variantsOf], { concurrency: "unbounded" })
  const userNames = accounts.map(({ name }) => name)
  yield* checkAudiences(recipe, variants, userNames)
  yield* checkItineraries(recipe, variants.devices)
  const stateNames = variants.states.map(({ state }) => state.name)
  secrets.spare(writtenOut(recipe, [...userNames, ...stateNames, ...variants.devices.keys(), ...briefing.selectors]))
  return { accounts, variants }
})

/** Signs the users in, and runs the source steps. See `listingOf` for `followers`. */
export const planOf = Effect.fnUntraced(function* (
  { accounts, variants }: Effect.Success<typeof castOf>,
  followers?: ReadonlyArray<string>,
) {
  const users = yield* Effect.forEach(accounts, makeUser)
  const listing = yield* listingOf(users, variants.states, followers)
  const plan: Plan["Service"] = {
    ...variants,
    ...listing,
    users: new Map(users.map((user) => [user.account.name, user])),
  }
  return { plan, listing }
})
