import { isFinished, type ListedRun } from "../../engine/history/listing.ts"
import { VERDICTS } from "../../reporters/digest/verdict.ts"
import { picturesAt, type Inliner } from "../../reporters/html/pictures.ts"
import { totalOf } from "../../reporters/html/trend.ts"
import { counted } from "../../schemas/count.ts"
import { exitCode } from "../../schemas/exit-code.ts"

// How the pages name a run.

/** With seconds, which tell two quick runs apart. In UTC, as in the report. */
const INSTANT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" })

const UNFINISHED = {
  running: { tone: "explored", title: "Running", found: "No result yet" },
  unfinished: { tone: "skipped", title: "Unfinished", found: "No result" },
}

export const instantOf = (time: string): string => `${INSTANT.format(new Date(time))} UTC`

export const sitePath = (name: string): string => `/site?${new URLSearchParams({ name }).toString()}`

export const evidenceOf = (run: string, base: string): Inliner => picturesAt((file) => `${base}/runs/${run}/${file}`)

export function outcomeOf(run: ListedRun): Record<"tone" | "title" | "found", string> {
  if (!isFinished(run)) return UNFINISHED[run.status]
  const verdict = VERDICTS[exitCode({ status: run.status, gate: { passed: run.passed, verdicts: [] } })]
  if (run.views === 0) return { ...verdict, found: "Nothing was audited" }
  const caveat = run.status === "incomplete" && !run.passed ? ", incomplete" : ""
  return { ...verdict, found: `${counted(totalOf(run), "violation")} in ${counted(run.views, "view")}${caveat}` }
}

/** What `run-row.hbs` takes. */
export const rowOf = (run: ListedRun): object => ({
  ...outcomeOf(run),
  path: `/runs/${run.id}`,
  label: instantOf(run.startedAt),
  note: run.note,
})
