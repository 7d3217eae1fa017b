import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { attemptsOf, successOf } from "../../schemas/journeys.ts"
import { byText } from "../../schemas/order.ts"
import type { Defect, Evidence, Journey, Remark, Results } from "../../schemas/results.ts"
import { rankDefects } from "../defects/merge.ts"
import type { KnownPage } from "../site/known-pages.ts"
import { loadEvidence } from "../store/evidence.ts"
import type { StoredRun } from "../store/runs.ts"
import { recordsOf } from "../store/visits.ts"
import { VERSION } from "../version.ts"
import type { VisitRecord } from "../visit/task.ts"
import { unmetStates } from "./audience.ts"
import { mergeBlocked, noticesOfBlocked } from "./blocked.ts"
import { coverageOf, listViews, unvisitedOf } from "./coverage.ts"
import { Run } from "./current.ts"
import { findingsOf } from "./findings.ts"
import { allDevices } from "./itinerary.ts"
import { recallPages } from "./names.ts"
import type { Crawl, Variants } from "./plan.ts"
import { distinct } from "./remarks.ts"
import { statusOf } from "./status.ts"
import { transcriptKeeper } from "./transcripts.ts"
import { unmetCrawl, unmetJourneys } from "./unmet.ts"

export type Scope = Pick<Variants, "devices" | "states"> & Crawl

/** Evidence from a view that was set aside is kept only if that view has a twin. */
function withEvidence(defect: Defect, evidence: Evidence | undefined, twins: ReadonlyMap<string, string>): Defect {
  if (!evidence) return defect
  const view = twins.get(evidence.view) ?? evidence.view
  const shown = defect.occurrences.find((each) => each.view === view) ? { view } : defect.occurrences[0]
  return { ...defect, evidence: { ...evidence, view: shown?.view ?? view } }
}

function journeysOf(records: ReadonlyArray<VisitRecord>): Array<Journey> {
  const journeys = records
    .flatMap(({ journey }) => journey ?? [])
    .sort((a, b) => byText(a.name, b.name) || byText(a.user ?? "", b.user ?? "") || byText(a.device, b.device))
  return attemptsOf(journeys).flatMap((attempts) =>
    attempts
      .sort((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0))
      .map((journey) => (journey.attempt ? { ...journey, successRate: successOf(attempts) } : journey)),
  )
}

function versionsOf(records: ReadonlyArray<VisitRecord>, browser: string): Results["versions"] {
  const versions = { curbcut: VERSION, browser }
  for (const record of records) Object.assign(versions, record.versions)
  return versions
}

function revisitNotices(pages: ReadonlyArray<KnownPage>): Array<Remark> {
  const { length } = pages.filter(({ isRevisit }) => isRevisit)
  const subject = length === 1 ? "1 page was" : `${length} pages were`
  return length > 0 ? [{ message: `${subject} visited beyond the cap, to look for known defects.` }] : []
}

/** Puts the stored visits together, as they stand before any judge. */
export const resultsOf = Effect.fnUntraced(function* (stored: StoredRun, scope: Scope, browser: string) {
  const { id, recipe, site, gateway, ...run } = yield* Run
  const visits = yield* Stream.runCollect(Stream.mapEffect(recordsOf(id), transcriptKeeper(id)))
  const { records, twins, steps, rules, ...found } = yield* findingsOf(visits, scope)
  const pages = yield* recallPages
  const evidence = yield* loadEvidence(id)
  const devices = [...scope.devices.keys()]
  const unvisited = unvisitedOf(pages, scope.bounds, devices[0] ?? "")
  const views = listViews(found.views, unvisited, { site, pages, devices })
  const journeys = journeysOf(records).map((journey) => ({
    ...journey,
    moves: journey.moves?.map((move) =>
      move.url.startsWith("/") ? { ...move, url: site.urlOf(move.url).href } : move,
    ),
  }))

  const remarksOf = (kind: "gaps" | "notices"): Array<Remark> =>
    distinct([...run[kind], ...visits.flatMap(({ remarks }) => remarks?.[kind] ?? [])])
  const { gaps: ofSources = [], notices = [] } = stored.remarks ?? {}
  const gaps = [
    ...ofSources,
    ...remarksOf("gaps"),
    ...unmetStates(scope.states, views, site.start),
    ...unmetJourneys(recipe, journeys),
    ...(ofSources.length === 0 ? unmetCrawl(pages, unvisited) : []),
  ]
  const late = gateway.takeBlocks().map((block) => ({ ...block, views: [] }))
  const blocked = mergeBlocked([...records.flatMap((record) => record.blocked ?? []), ...late], views)
  const results: Results = {
    format: 1,
    status: statusOf({ views, gaps, journeys }),
    run: {
      id,
      name: recipe.name,
      site: site.served ?? site.start.href,
      standard: recipe.standard,
      startedAt: stored.startedAt,
      finishedAt: new Date().toISOString(),
      steps,
      variables: [...new Set(recipe.variables.map(({ name }) => name))],
    },
    versions: versionsOf(records, browser),
    gate: { passed: true, verdicts: [] },
    coverage: coverageOf([...found.views, ...unvisited]),
    gaps,
    journeys,
    notices: [...notices, ...remarksOf("notices"), ...revisitNotices(pages), ...noticesOfBlocked(blocked)],
    blocked,
    devices: allDevices(recipe, scope.devices),
    views,
    defects: rankDefects(found.defects).map((defect) => withEvidence(defect, evidence.get(defect.id), twins)),
    rules,
  }
  return { results, pages }
})
