import { counted, numeral } from "../../schemas/count.ts"
import type { Results, RunSummary } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import { IMPACTS } from "../../schemas/vocabulary.ts"
import { dayOf, momentOf } from "./dates.ts"

const WORST_FIRST = IMPACTS.toReversed()
/** In pixels. */
const TALLEST = 120

export const totalOf = ({ violations }: RunSummary): number =>
  IMPACTS.reduce((sum, impact) => sum + violations[impact], 0)

function barOf(run: RunSummary, most: number): object {
  const heightOf = (count: number): number => (TALLEST * count) / most
  const whole = heightOf(totalOf(run))
  let top = whole
  const parts = WORST_FIRST.filter((impact) => run.violations[impact] > 0).map((impact) => {
    const height = heightOf(run.violations[impact])
    top -= height
    return { impact, y: Math.max(0, top).toFixed(2), height: height.toFixed(2) }
  })
  return { parts, height: whole.toFixed(2) }
}

function changeOf(previous: RunSummary, current: RunSummary): string {
  const change = totalOf(current) - totalOf(previous)
  const amount = change === 0 ? "as many as" : `${numeral(Math.abs(change))} ${change > 0 ? "more" : "fewer"} than`
  // Fewer violations in fewer views is no progress.
  const scope =
    previous.views === current.views
      ? ""
      : `, which checked ${counted(previous.views, "view")} to this run's ${numeral(current.views)}`
  return `${counted(totalOf(current), "violation")}, ${amount} in the previous run${scope}.`
}

/** What `trend.hbs` takes. One run makes no trend. */
export const trendOf = (results: Results): object | undefined =>
  trendOver([...(results.history ?? []), summaryOf(results)], "This run")

/** `all` come oldest first, and the last one's bar is named `label`. */
export function trendOver(all: ReadonlyArray<RunSummary>, label: string): object | undefined {
  const [previous, current] = all.slice(-2)
  if (!previous || !current) return undefined
  const most = Math.max(1, ...all.map(totalOf))
  const runs = all.map((run) => ({
    ...barOf(run, most),
    total: numeral(totalOf(run)),
    started: momentOf(run.startedAt),
    day: run === current ? label : dayOf(run.startedAt),
    note: run.note,
    views: numeral(run.views),
    counts: WORST_FIRST.map((impact) => numeral(run.violations[impact])),
    gate: run.passed ? "passed" : "failed",
    isWhole: run.status === "complete",
  }))
  return {
    runs,
    newestFirst: runs.toReversed(),
    impacts: WORST_FIRST,
    change: changeOf(previous, current),
    hasIncomplete: runs.some(({ isWhole }) => !isWhole),
  }
}
