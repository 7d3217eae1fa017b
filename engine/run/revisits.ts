import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Results } from "../../schemas/results.ts"
import type { JudgeContext, PageOfUser } from "../../schemas/step.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, orGap } from "../calls/call.ts"
import { isDestructive } from "../site/destructive.ts"
import { pageId, type KnownPage, type KnownPages } from "../site/known-pages.ts"
import type { Site } from "../site/site.ts"
import { recordsOf } from "../store/visits.ts"
import { Run } from "./current.ts"
import { findingsOf } from "./findings.ts"
import { Plan, type Crawl } from "./plan.ts"

// Pages that a judge remembers, and that the crawl has not come to.

const CAPS = new Set(["cap", "depth"])

/** A judge's list comes from a file that anyone may have edited, so it is held to the rules for a discovered link. */
function wouldFollow(site: Site, { judgeLink }: Crawl, page: string): boolean {
  if (!URL.canParse(page, site.start)) return false
  const link = { url: site.urlOf(page), name: "" }
  return site.mayVisit(link.url) && !isDestructive(link) && judgeLink?.(link) === undefined
}

/** Once a crawl has spent its cap: takes the pages that the judges still want. */
export const takeRevisits = Effect.fnUntraced(function* (known: KnownPages) {
  const { id, site, briefing } = yield* Run
  const plan = yield* Plan
  if (!known.leftOut().some(({ skip }) => CAPS.has(skip.cause))) return []

  const keyOf = (page: string): string => site.keyOf(site.urlOf(page))
  const canVisit = ({ page, user = "" }: PageOfUser): boolean =>
    plan.users.has(user) && wouldFollow(site, plan, page) && known.isOpen(user, keyOf(page))
  const { views, defects, rules, steps } = yield* findingsOf(yield* Stream.runCollect(recordsOf(id)), plan)
  const context = { found: { views, defects, rules, run: { steps } }, canVisit }
  const taken: Array<KnownPage> = []
  for (const { planned, revisit } of briefing.revisits) {
    const asked = yield* orGap(planned)(callStep(planned, () => revisit(context), { answer: Answers.Revisits }))
    for (const { page, user = "" } of asked ?? []) {
      if (!canVisit({ page, user })) continue
      const address = site.addressOf(site.urlOf(page))
      taken.push(known.revisit({ user, key: keyOf(page), address, foundOn: planned.step.name }))
    }
  }
  return taken
})

/** A link may lie on a page that was capped or did not load, so only a crawl with no such page can tell that it is gone. */
export function unlinkedIn(
  { views, coverage, gaps, status }: Results,
  { site, crawl, pages }: { site: Site; crawl: Crawl; pages: ReadonlyArray<KnownPage> },
): JudgeContext["isUnlinked"] {
  const isShort = coverage.failed + coverage.partial + gaps.length > 0 || status === "failed"
  const isCapped = views.some(({ cause, explored }) => !explored && CAPS.has(cause ?? ""))
  if (!crawl.judgeLink || isShort || isCapped) return () => false
  const heard = new Set(pages.map(({ id }) => id))
  const users = new Set(views.filter((view) => view.status === "audited").map(({ user = "" }) => user))
  return ({ page, user = "" }) => users.has(user) && !heard.has(pageId(user, page)) && wouldFollow(site, crawl, page)
}
