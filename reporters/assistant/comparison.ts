import { isDeepStrictEqual } from "node:util"
import { pageOf, untrusted, type Answers } from "../../schemas/answer.ts"
import { counted } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { tellerOf } from "./defect.ts"
import { verdictOf } from "./run.ts"

/** A development server may come back on another port, so the port is no part of it. */
const siteOf = ({ run }: Results): string => run.folder ?? URL.parse(run.site)?.hostname ?? run.site

const accessOf = ({ run }: Results): unknown => run.steps.filter(({ kind }) => kind === "access")

/**
 * Views are matched by their names, which a committed recipe keeps honest. Two tool calls can give one name to different
 * things, so this says why a defect's absence from the later run proves nothing.
 */
function doubterOf(before: Results, after: Results): (defect: Defect) => string | undefined {
  if (siteOf(before) !== siteOf(after)) return () => "The later run is of another site."
  if (!isDeepStrictEqual(accessOf(before), accessOf(after))) return () => "The later run had another login."
  const later = new Map(after.views.map((view) => [view.id, view]))
  const deviceIn = ({ devices }: Results, name: string): unknown => devices.find((each) => each.name === name)
  const unlike = before.views.filter(({ id, actions, device, explored }) => {
    const twin = later.get(id)
    if (!twin || explored) return false
    return !isDeepStrictEqual([actions, deviceIn(before, device)], [twin.actions, deviceIn(after, device)])
  })
  const ids = new Set(unlike.map(({ id }) => id))
  return ({ occurrences }) =>
    occurrences.some(({ view }) => ids.has(view))
      ? "The later run reached its view by other actions, or on another device."
      : undefined
}

export const ofComparison: Answers["ofComparison"] = ({ before, after, ...comparison }, paging) => {
  const [earlier, later] = [tellerOf(before), tellerOf(after)]
  const doubtOf = doubterOf(before, after)
  const fixed = comparison.resolved.filter((defect) => doubtOf(defect) === undefined)
  const notChecked = [
    ...comparison.resolved.flatMap((defect) => {
      const reason = doubtOf(defect)
      return reason === undefined ? [] : [{ defect, reason }]
    }),
    ...comparison.notCompared,
  ]
  const ofEarlier = new Set(before.defects)
  const remaining = [...comparison.changed.map(({ defect }) => defect), ...comparison.remaining]
  const changes = [
    ...comparison.introduced.map((defect) => () => ({ change: "introduced", ...later.defect(defect) })),
    ...notChecked.map(({ defect, reason }) => () => ({
      change: "not checked",
      seenIn: ofEarlier.has(defect) ? "before" : "after",
      ...(ofEarlier.has(defect) ? earlier : later).briefly(defect),
      reason: untrusted(reason),
    })),
    ...fixed.map((defect) => () => ({ change: "fixed", ...earlier.briefly(defect) })),
    ...remaining.map((defect) => () => ({ change: "remaining", ...later.briefly(defect) })),
  ]

  const isWhole = notChecked.length === 0 && before.status === "complete" && after.status === "complete"
  const counts = {
    fixed: fixed.length,
    introduced: comparison.introduced.length,
    remaining: remaining.length,
    notChecked: notChecked.length,
  }
  const summary = [
    `${counted(counts.fixed, "defect")} fixed, ${counts.introduced} introduced, ${counts.remaining} remaining.`,
    ...(notChecked.length > 0
      ? [`${counted(notChecked.length, "defect")} not checked by both runs: none counts as fixed.`]
      : []),
    ...(before.status === "complete" ? [] : ["The earlier run did not look at everything."]),
    ...(after.status === "complete" ? [] : ["The later run did not look at everything."]),
  ]
  return {
    body: {
      status: isWhole ? "complete" : "incomplete",
      summary: summary.join(" "),
      counts,
      before: { run: before.run.id, site: untrusted(before.run.site), ...verdictOf(before) },
      after: { run: after.run.id, site: untrusted(after.run.site), ...verdictOf(after) },
      defects: pageOf(changes, { ...paging, limit: paging.limit ?? 25 }, (tell) => tell()),
    },
  }
}
