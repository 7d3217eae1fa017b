import { counted, numeral } from "../schemas/count.ts"
import type { Defect, PastDefect, Remark, Results } from "../schemas/results.ts"
import { byReason, coverageText } from "./digest/coverage.ts"
import { countByImpact, failingIds, indexViews, ofKind } from "./digest/defects.ts"
import { costOf, opinionsOf, sparingOf, titleOf } from "./digest/journeys.ts"
import { criteriaText, passedRules, ruleText } from "./digest/rules.ts"
import { settledIn } from "./digest/settled.ts"
import { baselineCounts, byStanding, waiverText } from "./digest/standing.ts"
import { headlineOf } from "./digest/verdict.ts"
import { LIMITS_OF_AUTOMATION } from "./digest/wording.ts"
import { renderLine, type Layout, type Line } from "./terminal-line.ts"
import { modelSections } from "./terminal-models.ts"
import { aside, COLUMN, defectLines, entry, firstOf, ruleLine, section, viewLine } from "./terminal-parts.ts"
import { speechSections } from "./terminal-speech.ts"

export interface SummaryOptions extends Layout {
  /** No list of defects is cut short. */
  readonly everyDefect: boolean
  /** Known and waived violations are listed, and not only counted. So are the fixed and the not checked. */
  readonly accepted?: boolean
  /** With `false`, review items are only counted. */
  readonly reviews?: boolean
  readonly passed?: boolean
}

const SHOWN = { violation: 10, review: 3, reasons: 5, views: 3, remarks: 10 } as const

const TONES = { passed: "green", failed: "red", incomplete: "yellow" } as const

function standingLines(results: Results): Array<Line> {
  const counts = baselineCounts(results).map(({ name, count }) => `${numeral(count)} ${name}`)
  if (counts.length > 0) return [{ indent: 2, text: `Against the baseline: ${counts.join(", ")}.` }]
  const { waived } = byStanding(results)
  return waived.length > 0 ? [{ indent: 2, text: `Waived: ${counted(waived.length, "violation")}.` }] : []
}

function settledLines(results: Results): Array<Line> {
  const count = settledIn(results).reduce((sum, group) => sum + group.count, 0)
  return count > 0 ? [{ indent: 2, text: `Settled by a closer look: ${counted(count, "finding")}.` }] : []
}

function verdictLines(results: Results): Array<Line> {
  const { tone, title, reasons } = headlineOf(results)
  return [
    { text: `${title}: ${results.run.name}`, style: [TONES[tone], "bold"] },
    ...reasons.map((text) => ({ indent: 2, text })),
    ...standingLines(results),
    ...settledLines(results),
    { indent: 2, text: `Views: ${coverageText(results)}.` },
  ]
}

const remarkLines = (remarks: ReadonlyArray<Remark>, noun: string): Array<Line> =>
  firstOf(remarks, { limit: SHOWN.remarks, noun }, ({ step, message }) => ({
    indent: 2,
    label: { text: "-", style: "dim" },
    text: step === undefined ? message : `${step}: ${message}`,
  }))

const unauditedLines = (results: Results, status: "failed" | "partial"): Array<Line> =>
  firstOf(byReason(results, status), { limit: SHOWN.reasons, noun: "reason" }, ({ reason, views, waiver }) => [
    entry(status, status === "failed" ? "red" : "yellow", reason),
    ...(waiver ? [aside(waiverText(waiver))] : []),
    ...firstOf(views, { limit: SHOWN.views, noun: "view", indent: COLUMN }, (view) => viewLine(view, results)),
  ])

const journeyLines = (results: Results): Array<Line> =>
  results.journeys.flatMap((journey) => {
    const { outcome, reason } = journey
    const text = `${titleOf(journey)}${reason === undefined ? "" : `: ${reason}`}`
    const facts = [costOf(journey), sparingOf(journey, results)].filter((fact) => fact !== undefined)
    return [entry(outcome, outcome === "achieved" ? "green" : "yellow", text), ...facts.map((fact) => aside(fact))]
  })

const opinionLines = (results: Results): Array<Line> =>
  firstOf(opinionsOf(results), { limit: SHOWN.remarks, noun: "observation" }, ({ text, by, page }) => [
    entry("opinion", "cyan", text),
    aside(`${by} at ${page}`),
  ])

function impactsOf(defects: ReadonlyArray<Defect>): string {
  return countByImpact(defects)
    .filter(({ count }) => count > 0)
    .map(({ impact, count }) => `${numeral(count)} ${impact}`)
    .join(", ")
}

const pastLines = (defect: PastDefect): Array<Line> => [ruleLine(defect), aside(defect.component), aside(defect.reason)]

function defectSections(results: Results, options: SummaryOptions): Record<"leading" | "others", Array<Line>> {
  const { everyDefect, accepted = false, reviews: listsReviews = true } = options
  const viewOf = indexViews(results)
  const list = (defects: ReadonlyArray<Defect>, limit: number, noun: string): Array<Line> =>
    firstOf(defects, { limit: everyDefect ? Infinity : limit, noun }, (defect) => defectLines(defect, results, viewOf))
  const ranked = (heading: string, defects: ReadonlyArray<Defect>): Array<Line> =>
    section(`${heading}: ${impactsOf(defects)}`, list(defects, SHOWN.violation, "violation"))

  const violations = byStanding(results)
  const failing = failingIds(results)
  const knownFailing = violations.known.filter(({ id }) => failing.has(id))
  const { fixed = [], notChecked = [] } = results.baseline ?? {}
  const acceptedLines = accepted
    ? [
        ...ranked("Known violations", violations.known),
        ...ranked("Waived violations", violations.waived),
        ...section("Fixed", fixed.flatMap(pastLines)),
        ...section("Not checked", notChecked.flatMap(pastLines)),
      ]
    : ranked("Known violations that fail the gate", knownFailing)

  const reviews = ofKind(results, "review").filter(({ waiver }) => accepted || !waiver)
  const hint = reviews.length > 0 ? [{ indent: 2, style: "dim", text: "--review lists them." } as const] : []
  return {
    leading: ranked("New violations", violations.new),
    others: [
      ...ranked("Violations", violations.open),
      ...ranked("Violations that only a persona met, which the gate ignores", violations.unscripted),
      ...acceptedLines,
      ...section(
        `Needs a person: ${counted(reviews.length, "review item")}, which the gate ignores`,
        listsReviews ? list(reviews, SHOWN.review, "review item") : hint,
      ),
    ],
  }
}

function passedSection(results: Results): Array<Line> {
  const rules = passedRules(results)
  const lines = rules.flatMap(({ rule, title, wcag, applied }) => [
    entry("passed", "green", ruleText({ rule, title })),
    aside(`${criteriaText(wcag)}; tested in ${counted(applied, "view")}`),
  ])
  return section(`Passed rules: ${numeral(rules.length)}`, lines.length > 0 ? lines : [{ indent: 2, text: "None." }])
}

/** What a run prints when it ends. It has no final line break. */
export function renderSummary(results: Results, options: SummaryOptions): string {
  const { leading, others } = defectSections(results, options)
  const lines: Array<Line> = [
    ...verdictLines(results),
    ...leading,
    ...section("Gaps", remarkLines(results.gaps, "gap")),
    ...section("Not audited in full", [...unauditedLines(results, "failed"), ...unauditedLines(results, "partial")]),
    ...section("Journeys", journeyLines(results)),
    ...speechSections(results),
    ...others,
    ...modelSections(results),
    ...(options.passed ? passedSection(results) : []),
    ...section("Observations: a model's opinion, which the gate ignores", opinionLines(results)),
    ...section("Notices", remarkLines(results.notices, "notice")),
    { text: "" },
    { text: LIMITS_OF_AUTOMATION, style: "dim" },
  ]
  return lines.map((line) => renderLine(line, options)).join("\n")
}
