import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Defect, Evidence, Remark, Results, View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { mergeDefects, rankDefects } from "../defects/merge.ts"
import { byText } from "../ids.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { KnownPages, type KnownPage } from "../site/known-pages.ts"
import { loadEvidence } from "../store/evidence.ts"
import { loadPages } from "../store/pages.ts"
import type { StoredRun } from "../store/runs.ts"
import { recordsOf } from "../store/visits.ts"
import { VERSION } from "../version.ts"
import { journeyName } from "../visit/journey.ts"
import { headingOf } from "../visit/log.ts"
import { Run } from "./current.ts"
import type { Crawl, Variants } from "./plan.ts"
import { pageTask } from "./rounds.ts"
import { reviewVisits } from "./views.ts"

/** Of the pages that were never visited, so many are listed for each cause. All are counted. */
const MOST_LISTED = 1000

export type Scope = Pick<Variants, "devices" | "states"> & Pick<Crawl, "bounds">

const byPlace = (a: View, b: View): number =>
  byText(a.url, b.url) ||
  byText(a.user ?? "", b.user ?? "") ||
  byText(a.device, b.device) ||
  Number(b.state === LOADED) - Number(a.state === LOADED) ||
  byText(a.state, b.state) ||
  byText(a.id, b.id)

function coverageOf(views: ReadonlyArray<View>): Results["coverage"] {
  const coverage = { audited: 0, partial: 0, failed: 0, skipped: 0, skippedBy: {} as Record<string, number> }
  for (const { status, cause } of views) {
    coverage[status]++
    if (cause) coverage.skippedBy[cause] = (coverage.skippedBy[cause] ?? 0) + 1
  }
  return coverage
}

export function statusOf({
  coverage,
  gaps,
  journeys,
}: Pick<Results, "coverage" | "gaps" | "journeys">): Results["status"] {
  const isWhole = coverage.audited > 0 && coverage.failed + coverage.partial + gaps.length === 0
  return isWhole && journeys.every(({ outcome }) => outcome === "achieved") ? "complete" : "incomplete"
}

/** Evidence from a view that was set aside is kept only if that view has a twin. */
function withEvidence(defect: Defect, evidence: Evidence | undefined, twins: ReadonlyMap<string, string>): Defect {
  if (!evidence) return defect
  const view = twins.get(evidence.view) ?? evidence.view
  const shown = defect.occurrences.find((each) => each.view === view) ? { view } : defect.occurrences[0]
  return { ...defect, evidence: { ...evidence, view: shown?.view ?? view } }
}

/** Puts the stored visits together, as they stand before any judge. */
export const resultsOf = Effect.fnUntraced(function* (stored: StoredRun, scope: Scope, browser: string) {
  const { id, recipe, site, gaps, notices } = yield* Run
  const { records, twins } = reviewVisits(yield* Stream.runCollect(recordsOf(id)))
  const pages = yield* loadPages(id)
  const evidence = yield* loadEvidence(id)
  const devices = [...scope.devices.keys()]
  const foundOn = new Map(
    pages.flatMap((page) => devices.map((device) => [headingOf(pageTask(page, device), LOADED).id, page.foundOn])),
  )

  const unvisited = new KnownPages(pages, scope.bounds).leftOut().map((page: KnownPage): View => {
    const { cause, reason } = page.skip ?? {}
    return { ...headingOf(pageTask(page, devices[0] ?? ""), LOADED), status: "skipped", cause, reason }
  })
  const visited = records.flatMap(({ views }) => views)
  const listed = [...Map.groupBy(unvisited.sort(byPlace), ({ cause }) => cause).values()].flatMap((views) =>
    views.slice(0, MOST_LISTED),
  )
  const absolute = (address: string | undefined): string | undefined =>
    address?.startsWith("/") ? site.urlOf(address).href : address
  const views = [...visited, ...listed].sort(byPlace).map((view): View => {
    const [url = view.url, finalUrl] = [absolute(view.url), absolute(view.finalUrl)]
    return { ...view, url, finalUrl: finalUrl === url ? undefined : finalUrl, foundOn: absolute(foundOn.get(view.id)) }
  })

  const places = new Map(views.map((view, index) => [view.id, index]))
  const placeOf = ({ occurrences: [first] }: Defect): number => places.get(first?.view ?? "") ?? 0
  const parts = records.flatMap(({ defects }) => defects).sort((a, b) => placeOf(a) - placeOf(b))
  const defects = rankDefects(mergeDefects(parts)).map((defect) => withEvidence(defect, evidence.get(defect.id), twins))
  const journeys = records
    .flatMap(({ journey }) => journey ?? [])
    .sort((a, b) => byText(a.name, b.name) || byText(a.user ?? "", b.user ?? "") || byText(a.device, b.device))

  // What was asked for and matched nothing would otherwise pass unseen.
  const unmet: Array<Remark> = [
    ...scope.states
      .filter(({ state }) => !visited.some((view) => view.state === state.name))
      .map(({ planned, state }) => ({
        step: planned.step.name,
        message: `The state "${state.name}" is on none of the views that were audited. Check its pages, devices and users, and that a source lists the page.`,
      })),
    ...stepsOf(recipe, "journey")
      .filter((planned) => !journeys.some(({ name }) => name === journeyName(planned)))
      .map((planned) => ({
        step: planned.step.name,
        message: `The journey "${journeyName(planned)}" was not made. Check its devices and users.`,
      })),
  ]
  const isLockedOut =
    unvisited.some(({ cause }) => cause === "robots") && !pages.some(({ isTaken, depth }) => isTaken && depth > 0)
  if (isLockedOut && (stored.remarks?.gaps.length ?? 0) === 0) {
    unmet.push({
      message: 'robots.txt forbids every link that the crawl met. If the site is yours, set "robots: ignore".',
    })
  }
  const whole = {
    coverage: coverageOf([...visited, ...unvisited]),
    gaps: [...(stored.remarks?.gaps ?? []), ...gaps, ...unmet],
    journeys,
  }
  const results: Results = {
    format: 1,
    status: statusOf(whole),
    run: {
      id,
      name: recipe.name,
      site: site.served ?? site.start.href,
      standard: recipe.standard,
      startedAt: stored.startedAt,
      finishedAt: new Date().toISOString(),
      steps: recipe.steps.map(({ step: { name, kind, version } }) => ({ name, kind, version })),
    },
    versions: Object.assign(
      { curbcut: VERSION, browser },
      ...new Set(records.map(({ versions }) => JSON.stringify(versions)))
        .values()
        .map((each) => JSON.parse(each) as object),
    ) as Results["versions"],
    gate: { passed: true, verdicts: [] },
    ...whole,
    notices: [...(stored.remarks?.notices ?? []), ...notices],
    devices: [...scope.devices.values()],
    views,
    defects,
  }
  return results
})
