import type { Defect, Remark, Results, View } from "../schemas/results.ts"
import type { Impact } from "../schemas/vocabulary.ts"
import { addressOf } from "./digest/address.ts"
import { byReason, skipsOf, variantOf } from "./digest/coverage.ts"
import { countByImpact, exampleOf, indexViews, ofKind, reachOf, type ViewOf } from "./digest/defects.ts"
import { headlineOf } from "./digest/verdict.ts"
import { counted, LIMITS_OF_AUTOMATION, numeral } from "./digest/wording.ts"
import { renderLine, type Line, type Style } from "./terminal-line.ts"

export interface SummaryOptions {
  readonly color: boolean
  readonly width: number
  readonly everyDefect: boolean
}

const SHOWN = { violation: 10, review: 3, reasons: 5, views: 3, remarks: 10 } as const

const TONES = { passed: "green", failed: "red", incomplete: "yellow" } as const
const IMPACT_STYLES: Readonly<Record<Impact, Style>> = {
  critical: ["red", "bold"],
  serious: "red",
  moderate: "yellow",
  minor: "cyan",
}

/** Labels share one width, so that the text beside them forms a column. */
const LABEL_WIDTH = "unverified".length
const COLUMN = 2 + LABEL_WIDTH + 1

const entry = (label: string, style: Style, text: string): Line => ({
  indent: 2,
  label: { text: label.padEnd(LABEL_WIDTH), style },
  text,
})

const section = (heading: string, lines: Array<Line>): Array<Line> =>
  lines.length > 0 ? [{ text: "" }, { text: heading, style: "bold" }, ...lines] : []

/** The first few items, and how many that leaves out. */
function firstOf<Item>(
  items: ReadonlyArray<Item>,
  { limit, noun, indent = 2 }: { limit: number; noun: string; indent?: number },
  toLines: (item: Item) => Line | Array<Line>,
): Array<Line> {
  const lines = items.slice(0, limit).flatMap(toLines)
  if (items.length <= limit) return lines
  return [
    ...lines,
    { indent, style: "dim", text: `and ${counted(items.length - limit, `more ${noun}`)} in results.json` },
  ]
}

function viewLine(view: View, { run }: Results): Line {
  const { href, label } = addressOf(view.url, run)
  return { indent: COLUMN, style: "dim", unbroken: true, text: `${href ?? label} on ${variantOf(view)}` }
}

function verdictLines(results: Results): Array<Line> {
  const { tone, title, reasons } = headlineOf(results)
  const { audited, partial, failed, skipped } = results.coverage
  const counts = Object.entries({ audited, partial, failed, skipped }).map(([name, n]) => `${numeral(n)} ${name}`)
  const causes = skipsOf(results).map(({ count, label }) => `${numeral(count)} ${label}`)
  return [
    { text: `${title}: ${results.run.name}`, style: [TONES[tone], "bold"] },
    ...reasons.map((text) => ({ indent: 2, text })),
    { indent: 2, text: `Views: ${counts.join(", ")}${causes.length > 0 ? ` (${causes.join(", ")})` : ""}.` },
  ]
}

const remarkLines = (remarks: ReadonlyArray<Remark>, noun: string): Array<Line> =>
  firstOf(remarks, { limit: SHOWN.remarks, noun }, ({ step, message }) => ({
    indent: 2,
    label: { text: "-", style: "dim" },
    text: step === undefined ? message : `${step}: ${message}`,
  }))

const unauditedLines = (results: Results, status: "failed" | "partial"): Array<Line> =>
  firstOf(byReason(results, status), { limit: SHOWN.reasons, noun: "reason" }, ({ reason, views }) => [
    entry(status, status === "failed" ? "red" : "yellow", reason),
    ...firstOf(views, { limit: SHOWN.views, noun: "view", indent: COLUMN }, (view) => viewLine(view, results)),
  ])

const journeyLines = ({ journeys }: Results): Array<Line> =>
  journeys.map((journey) => {
    const { name, outcome, reason } = journey
    const text = `${name} on ${variantOf(journey)}${reason === undefined ? "" : `: ${reason}`}`
    return entry(outcome, outcome === "achieved" ? "green" : "yellow", text)
  })

function defectLines(defect: Defect, results: Results, viewOf: ViewOf): Array<Line> {
  const criteria = defect.wcag.length > 0 ? `WCAG ${defect.wcag.join(", ")}` : "Best practice"
  const lines: Array<Line> = [
    entry(defect.impact, IMPACT_STYLES[defect.impact], `${defect.rule}: ${defect.title}`),
    { indent: COLUMN, style: "dim", text: `${criteria}; ${reachOf(defect, viewOf)}` },
  ]
  const example = exampleOf(defect)
  if (!example) return lines
  return [...lines, { indent: COLUMN, unbroken: true, text: example.selector }, viewLine(viewOf(example.view), results)]
}

function defectSections(results: Results, everyDefect: boolean): Array<Line> {
  const viewOf = indexViews(results)
  const list = (kind: Defect["kind"], noun: string): Array<Line> =>
    firstOf(ofKind(results, kind), { limit: everyDefect ? Infinity : SHOWN[kind], noun }, (defect) =>
      defectLines(defect, results, viewOf),
    )
  const impacts = countByImpact(ofKind(results, "violation"))
    .filter(({ count }) => count > 0)
    .map(({ impact, count }) => `${numeral(count)} ${impact}`)
  const reviews = counted(ofKind(results, "review").length, "review item")
  return [
    ...section(`Violations: ${impacts.join(", ")}`, list("violation", "violation")),
    ...section(`Needs a person: ${reviews}, which the gate ignores`, list("review", "review item")),
  ]
}

/** What a run prints when it ends. It has no final line break. */
export function renderSummary(results: Results, options: SummaryOptions): string {
  const lines: Array<Line> = [
    ...verdictLines(results),
    ...section("Gaps", remarkLines(results.gaps, "gap")),
    ...section("Not audited in full", [...unauditedLines(results, "failed"), ...unauditedLines(results, "partial")]),
    ...section("Journeys", journeyLines(results)),
    ...defectSections(results, options.everyDefect),
    ...section("Notices", remarkLines(results.notices, "notice")),
    { text: "" },
    { text: LIMITS_OF_AUTOMATION, style: "dim" },
  ]
  return lines.map((line) => renderLine(line, options)).join("\n")
}
