import * as Effect from "effect/Effect"
import { pageMatcher } from "../../schemas/page-pattern.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { asksForTab } from "../browser/new-tabs.ts"
import type { Tab } from "../browser/tab.ts"
import { callStep } from "../calls/call.ts"
import { idOf } from "../ids.ts"
import { isFor } from "../run/audience.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import { cleanLink } from "../site/address.ts"
import { isLoginPage, startsLogin } from "./landing.ts"
import { leadsOf, linksOf, openingsOf } from "./leads.ts"
import { load } from "./load.ts"
import { headingOf, VisitLog } from "./log.ts"
import { reachState, type Route } from "./reach.ts"
import { settingOf } from "./setting.ts"
import type { Task } from "./task.ts"
import { Unreached } from "./unreached.ts"
import { auditView } from "./view.ts"

const NEW_TAB = 'An action asked for a new tab, and what that would show was not audited. Name its page in "pages".'

/** One page on one device as one user: as loaded, and in each of its states. */
export const visitPage = Effect.fnUntraced(function* (task: Task) {
  const { site } = yield* Run
  const { states, judgeLink } = yield* Plan
  const setting = yield* settingOf(task)
  const { user, device, asked, limits, conditions } = setting
  const key = site.keyOf(asked.url)
  const log = new VisitLog()

  /** A link that was fit to follow may redirect to a page that is not, such as a sign-out. */
  const loadPage = (tab: Tab) => {
    const skipOf = (url: URL) => (task.isNamed || site.keyOf(url) === key ? undefined : judgeLink?.({ url, name: "" }))
    tab.mayLoad = (url) => startsLogin(url) || isLoginPage(url, asked.loginPage) || skipOf(url) === undefined
    return Effect.mapError(load(tab, asked, limits), (unreached) => {
      const skip = tab.refused && site.mayVisit(tab.refused) ? skipOf(tab.refused) : undefined
      return skip
        ? new Unreached({ skip: skip.cause, reason: `It leads to ${tab.refused?.pathname}. ${skip.reason}` })
        : unreached
    })
  }

  const loaded = yield* auditView(log, {
    heading: headingOf(task, LOADED),
    limits,
    isLeading: task.isLeading,
    basis: { setting },
    open: user.open(device, loadPage),
    inspect: (arrival) => Effect.all({ links: linksOf(arrival.tab, setting), found: openingsOf(arrival, setting) }),
  })
  const isLoaded = !(loaded instanceof Unreached)
  const links = isLoaded ? yield* leadsOf(loaded.extra.links, setting) : []
  // A page that a link leads to through a redirect is not visited again under its own address.
  const addresses = isLoaded && !task.isNamed ? [asked.url, new URL(loaded.survey.url)] : [asked.url]

  for (const { planned, state } of states) {
    const isOnPage = state.pages === undefined || addresses.some(pageMatcher(state.pages, site.start))
    if (!isOnPage || !isFor(state, conditions)) continue
    const heading = headingOf(task, state.name)
    const applies = yield* callStep(planned, () => state.on?.({ url: asked.url, ...conditions }) ?? true).pipe(
      Effect.catch(({ message }) =>
        Effect.as(
          Effect.sync(() => log.unreached(heading, { reason: message })),
          false,
        ),
      ),
    )
    if (!applies) continue
    // What a state stores beforehand may be just what lets the page in.
    if (!isLoaded && (loaded.skip || !state.before)) {
      if (!loaded.skip) log.unreached(heading, loaded)
      continue
    }
    const routeIn = (tab: Tab): Route => ({
      planned,
      before: state.before?.bind(state),
      reach: async (context) => ({ unchecked: (await asksForTab(tab, () => state.reach(context))) ? [NEW_TAB] : [] }),
    })
    const open = user.open(device, (tab) => reachState(tab, asked, limits, routeIn(tab)))
    const reached = yield* auditView(log, {
      heading,
      limits,
      basis: { setting, planned },
      open,
      inspect: ({ tab }) => linksOf(tab, setting),
    })
    if (!(reached instanceof Unreached)) links.push(...(yield* leadsOf(reached.extra, setting)))
  }

  if (!isLoaded) return log.close({ leads: { shown: loaded.skip ? undefined : key, links } })
  const { committedUrl, loginForm } = loaded.survey
  const shown = site.keyOf(cleanLink(new URL(committedUrl)))
  const asking = {
    isNamed: task.isNamed,
    isVisitor: asked.isVisitor,
    isLoginPage: isLoginPage(asked.url, asked.loginPage),
  }
  return log.close({
    landing: { key, shown, loginForm: loginForm && idOf(loginForm), ...asking },
    leads: { shown, links },
    openings: { user: task.user, device: task.device, address: task.address, found: loaded.extra.found },
  })
})
