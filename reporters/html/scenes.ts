import { counted } from "../../schemas/count.ts"
import type { Defect, Move, Results, View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { indexViews } from "../digest/defects.ts"
import { conditionsOfJourney, costOf, deedOf, OPINION, opinionsOf, sparingOf, stageOf } from "../digest/journeys.ts"
import type { Inliner } from "./pictures.ts"
import { reproductionOf } from "./reproduction.ts"

// What was audited besides pages as they load: journeys and states.

const MOST_STATES = 200

/** Says how many violations some views hold. */
function violationCounter({ defects }: Results): (views: ReadonlyArray<View>) => string | undefined {
  const held = new Map<string, Set<Defect>>()
  for (const defect of defects.filter(({ kind }) => kind === "violation")) {
    for (const { view } of defect.occurrences) held.set(view, (held.get(view) ?? new Set<Defect>()).add(defect))
  }
  return (views) => {
    const { size } = new Set(views.flatMap(({ id }) => [...(held.get(id) ?? [])]))
    return size > 0 ? counted(size, "violation") : undefined
  }
}

/** What `journeys.hbs` takes. */
export function journeysModel(results: Results, inliner: Inliner): Array<object> {
  if (results.journeys.length === 0) return []
  const viewOf = indexViews(results)
  const violationsIn = violationCounter(results)
  const ofView = (view: View): object => ({
    name: stageOf(view),
    page: view.status === "failed" ? undefined : addressOf(view.url, results.run),
    status: view.status === "audited" ? undefined : view.status,
    isFailed: view.status === "failed",
    violations: violationsIn([view]),
    picture: inliner.screenshotOf(view),
  })
  const ofMove = (move: Move): object => ({
    ...(move.view === undefined ? { picture: inliner.screenshotOf(move) } : ofView(viewOf(move.view))),
    name: deedOf(move),
    page: addressOf(move.url, results.run),
    trouble: move.trouble,
    thought: move.thought,
  })
  return results.journeys.map((journey) => ({
    ...journey,
    variant: conditionsOfJourney(journey),
    cost: costOf(journey),
    sparing: sparingOf(journey, results),
    stages: journey.moves?.map(ofMove) ?? journey.views.map(viewOf).map(ofView),
  }))
}

/** The part of `journeys.hbs` that is opinion. */
export function observationsModel(results: Results): object | undefined {
  const items = opinionsOf(results).map((opinion) => ({ ...opinion, page: addressOf(opinion.url, results.run) }))
  return items.length > 0 ? { lede: OPINION, items } : undefined
}

/** What `states.hbs` takes. Views that are reached in the same way share a row. */
export function statesModel(results: Results): object | undefined {
  const reached = results.views.filter(
    ({ state, journey, status }) =>
      state !== LOADED && journey === undefined && (status === "audited" || status === "partial"),
  )
  if (reached.length === 0) return undefined
  const violationsIn = violationCounter(results)
  const groups = [...Map.groupBy(reached, ({ state, actions }) => JSON.stringify([state, actions])).values()]
  const rows = groups.slice(0, MOST_STATES).map((views) => {
    const first = views[0] as View
    const pages = new Set(views.map(({ url }) => url))
    return {
      name: first.state,
      isExplored: first.explored,
      where: pages.size > 1 ? counted(pages.size, "page") : addressOf(first.url, results.run).label,
      variants: [...new Set(views.map(({ device, user }) => variantOf({ device, user })))].join(", "),
      violations: violationsIn(views),
      reproduction: reproductionOf(first, results, views),
    }
  })
  return {
    count: groups.length,
    rows,
    more: groups.length > rows.length && counted(groups.length - rows.length, "more state"),
  }
}
