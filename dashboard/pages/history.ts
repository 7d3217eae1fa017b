import { isFinished, type ListedRun } from "../../engine/history/listing.ts"
import { trendOver } from "../../reporters/html/trend.ts"
import { counted, numeral } from "../../schemas/count.ts"
import type { PageModel } from "./render.ts"
import { instantOf, outcomeOf, rowOf, sitePath } from "./rows.ts"

// `runs` come newest first.

const BARS = 20
const RUNS_A_PAGE = 50

export function historyModel(runs: ReadonlyArray<ListedRun>): PageModel {
  const sites = [...Map.groupBy(runs, ({ name }) => name)].map(([name, own]) => {
    const latest = own[0] as ListedRun
    return {
      ...outcomeOf(latest),
      path: sitePath(name),
      label: name,
      when: `${counted(own.length, "run")}, the latest on ${instantOf(latest.startedAt)}`,
    }
  })
  return { title: "History", sites }
}

/** The trend of one site, and its runs from the one with the id `from`. */
export function siteModel(runs: ReadonlyArray<ListedRun>, from: string | null): PageModel | undefined {
  const name = runs[0]?.name
  if (name === undefined) return undefined
  // A run that audited nothing found nothing, and its bar would look like a clean site.
  const measured = runs.filter(isFinished).filter(({ views }) => views > 0)
  const start = Math.max(
    0,
    runs.findIndex(({ id }) => id === from),
  )
  const next = runs[start + RUNS_A_PAGE]
  return {
    title: `History of ${name}`,
    name,
    trend: trendOver(measured.slice(0, BARS).toReversed(), "Last"),
    comparePath: measured[1] && `/compare?before=${measured[1].id}&after=${measured[0]?.id}`,
    count: numeral(runs.length),
    rows: runs.slice(start, start + RUNS_A_PAGE).map(rowOf),
    olderPath: next && `${sitePath(name)}&from=${next.id}`,
  }
}
