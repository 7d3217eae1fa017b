import { numeral } from "../../schemas/count.ts"
import type { Results, View } from "../../schemas/results.ts"
import type { SkipCause } from "../../schemas/vocabulary.ts"

const SKIPS: Readonly<Record<SkipCause, string>> = {
  "not-html": "not HTML",
  dead: "behind a dead link",
  forbidden: "forbidden",
  elsewhere: "on another site",
  duplicate: "the same as another page",
  excluded: "excluded",
  write: "liable to change data",
  robots: "closed by robots.txt",
  depth: "beyond the depth limit",
  cap: "over a cap",
  gone: "no longer there",
}

export interface ReasonGroup {
  readonly reason: string
  readonly waiver: View["waiver"]
  readonly views: ReadonlyArray<View>
}

export interface SkipGroup {
  /** Completes "These views are…". */
  readonly label: string
  /** May be more than `views` holds: the results list only so many unvisited pages. */
  readonly count: number
  readonly views: ReadonlyArray<View>
}

/** The views of one status, by reason: the commonest first, and the waived last. */
export function byReason({ views }: Results, status: "failed" | "partial"): Array<ReasonGroup> {
  const groups = Map.groupBy(
    views.filter((view) => view.status === status),
    ({ reason, waiver }) => JSON.stringify([reason, waiver]),
  )
  return [...groups.values()]
    .map((members) => ({ reason: members[0]?.reason ?? "", waiver: members[0]?.waiver, views: members }))
    .sort((a, b) => Number(a.waiver !== undefined) - Number(b.waiver !== undefined) || b.views.length - a.views.length)
}

/** The skipped views, by cause, the commonest first. */
export function skipsOf({ views, coverage }: Results): Array<SkipGroup> {
  return Object.entries(coverage.skippedBy)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => ({
      label: SKIPS[cause as SkipCause],
      count,
      views: views.filter((view) => view.cause === cause),
    }))
    .sort((a, b) => b.count - a.count)
}

/** The conditions of a view or a journey, such as "iphone as admin (search)". */
export function variantOf({
  device,
  user,
  state = "loaded",
}: Pick<View, "device" | "user"> & { state?: string }): string {
  return device + (user === undefined ? "" : ` as ${user}`) + (state === "loaded" ? "" : ` (${state})`)
}

/** How many views have each status, and why some were skipped. */
export function coverageText(results: Results): string {
  const { audited, partial, failed, skipped } = results.coverage
  const counts = Object.entries({ audited, partial, failed, skipped }).map(([name, n]) => `${numeral(n)} ${name}`)
  const causes = skipsOf(results).map(({ count, label }) => `${numeral(count)} ${label}`)
  return causes.length > 0 ? `${counts.join(", ")} (${causes.join(", ")})` : counts.join(", ")
}
