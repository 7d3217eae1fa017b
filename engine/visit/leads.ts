import * as Effect from "effect/Effect"
import type { Opening } from "../../schemas/step.ts"
import type { Link } from "../browser/page/survey.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import { cleanLink } from "../site/address.ts"
import { looking } from "./acting.ts"
import { surveying, type Arrival } from "./load.ts"
import type { Setting } from "./setting.ts"
import type { Lead, Openings } from "./task.ts"
import { inTab, type Unreached } from "./unreached.ts"

// Where a view leads: to other pages, and to states of its own.

/** Longer addresses carry data rather than name a page, and many servers refuse them. */
const LONGEST_ADDRESS = 2000

export const linksOf = Effect.fnUntraced(function* (
  tab: Tab,
  { limits }: Setting,
): Effect.fn.Return<Array<Link>, Unreached, Run | Plan> {
  const { site } = yield* Run
  const { judgeLink } = yield* Plan
  if (!judgeLink) return []
  const frames = tab.documents.all.filter(({ url }) => !url.startsWith("http") || site.mayVisit(new URL(url)))
  const late = () => ({ reason: "The page stopped answering." })
  const links = yield* inTab(tab, limits.view, late, () =>
    Promise.all(frames.map((frame) => frame.call(surveying, "links"))),
  )
  return links.flat()
})

/** What the recipe makes of a view's links. */
export const leadsOf = Effect.fnUntraced(function* (
  links: ReadonlyArray<Link>,
  { asked }: Setting,
): Effect.fn.Return<Array<Lead>, never, Run | Plan> {
  const { site } = yield* Run
  const { judgeLink } = yield* Plan
  if (!judgeLink) return []
  const ownKey = site.keyOf(asked.url)
  const leads = new Map<string, Lead>()
  for (const { url: href, name } of links) {
    const parsed = href.length > LONGEST_ADDRESS ? null : URL.parse(href)
    const adopted = parsed && site.adopt(parsed)
    if (!adopted || !site.mayVisit(adopted)) continue
    const url = cleanLink(adopted)
    const key = site.keyOf(url)
    if (key === ownKey) continue
    const known = leads.get(key)
    leads.set(key, {
      key,
      address: known?.address ?? site.addressOf(url),
      skip: known?.skip ?? judgeLink({ url, name }),
    })
  }
  return [...leads.values()]
})

/** An explorer that fails on a view leaves it `partial`: what it hides was asked for, and not looked at. */
export const openingsOf = Effect.fnUntraced(function* (
  { tab, unchecked }: Arrival,
  { asked, limits }: Setting,
  within?: { readonly explorer: number; readonly opening: Opening },
): Effect.fn.Return<Openings["found"], never, Run | Plan> {
  const { explorers } = yield* Plan
  const found = yield* Effect.forEach(explorers, ({ planned, explorer }, index) => {
    if (within && within.explorer !== index) return Effect.succeed([])
    return callStep(
      planned,
      (context) => explorer.find(looking(tab, { ...context, url: asked.url, within: within?.opening })),
      {
        deadline: limits.view,
        answer: Answers.Openings,
      },
    ).pipe(
      Effect.map((openings) => openings.map((opening) => ({ explorer: index, opening }))),
      Effect.catch(({ message }) =>
        Effect.as(
          Effect.sync(() => unchecked.push(message)),
          [],
        ),
      ),
    )
  })
  return found.flat()
})
