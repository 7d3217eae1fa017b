import { counted } from "../schemas/count.ts"
import type { Defect, Results } from "../schemas/results.ts"
import { exampleOf, failingIds, indexViews, reachOf, type ViewOf } from "./digest/defects.ts"
import { titleOf } from "./digest/journeys.ts"
import { placeOf, shortfallsOf } from "./digest/shortfalls.ts"
import { waiverText } from "./digest/standing.ts"
import { markupText } from "./text/markup.ts"
import { fitting, shortened } from "./text/plain.ts"

/** GitLab reads no file of 30 MB or more. */
const MOST_BYTES = 29_000_000
const MOST_PLACES = 20
const LONGEST_TEXT = 2000

/** The worst first, so that these are what a file at its limit keeps. */
const OUTCOMES = ["failure", "error", "skipped", "passed"] as const

interface Case {
  readonly group: string
  readonly name: string
  readonly outcome: (typeof OUTCOMES)[number]
  readonly message?: string | undefined
  readonly details?: () => ReadonlyArray<string>
}

const text = (words: string): string => markupText(shortened(words, LONGEST_TEXT))

function detailsOf(defect: Defect, results: Results, viewOf: ViewOf): Array<string> {
  const first = exampleOf(defect)
  const others = defect.occurrences.filter((each) => each !== first && !each.waiver)
  const places = (first ? [first, ...others.slice(0, MOST_PLACES - 1)] : []).map(
    ({ selector, view, baseline }) =>
      `- ${selector} at ${placeOf(viewOf(view), results)}${baseline ? ` (${baseline})` : ""}`,
  )
  const lines = [first?.message, first?.html, "", `${reachOf(defect, viewOf)}:`, ...places, ""]
  return [...lines, ...(defect.fix?.split("\n") ?? []), defect.helpUrl].filter((line) => line !== undefined)
}

function whyItPasses({ kind, waiver, baseline, unscripted }: Defect): string {
  if (waiver) return waiverText(waiver)
  if (unscripted) return "Only a persona met it."
  if (kind === "review") return "Needs a person."
  return baseline === "known" ? "Known to the baseline." : "It does not fail the gate."
}

function defectCases(results: Results): Array<Case> {
  const viewOf = indexViews(results)
  const failing = failingIds(results)
  return results.defects.map((defect) => {
    const { id, rule, title, impact } = defect
    const heading = { group: `defects.${rule}`, name: `${title} (${id})` }
    if (!failing.has(id)) return { ...heading, outcome: "skipped", message: whyItPasses(defect) }
    const details = (): Array<string> => detailsOf(defect, results, viewOf)
    return { ...heading, outcome: "failure", message: `${impact}: ${title}`, details }
  })
}

/** A failed verdict is a case of its own only if no defect's case fails for it. */
function gateCases({ gate, defects }: Results): Array<Case> {
  const listed = new Set(defects.map(({ id }) => id))
  return gate.verdicts
    .filter((verdict) => verdict.passed || !verdict.defects.some((id) => listed.has(id)))
    .map(({ step, passed, reason }) => ({
      group: "gate",
      name: step,
      outcome: passed ? "passed" : "failure",
      message: reason,
    }))
}

/** One that the gate asks for fails the gate's case, and one that failed is an error of coverage. */
function personaCases({ journeys }: Results): Array<Case> {
  return journeys
    .filter(({ unscripted, outcome }) => unscripted && outcome !== "failed")
    .map((journey) => ({
      group: "personas",
      name: titleOf(journey),
      outcome: journey.outcome === "achieved" ? "passed" : "skipped",
      message: `It is ${journey.outcome}. ${journey.reason ?? ""}`,
    }))
}

function coverageCases(results: Results): Array<Case> {
  const shortfalls = shortfallsOf(results).map(({ subject, reason, view }): Case => {
    const heading = { group: "coverage", name: subject }
    if (view?.waiver) return { ...heading, outcome: "skipped", message: waiverText(view.waiver) }
    return { ...heading, outcome: "error", message: reason }
  })
  const others = results.views
    .filter(({ status }) => status === "audited" || status === "skipped")
    .map((view): Case => {
      const outcome = view.status === "audited" ? "passed" : "skipped"
      return { group: "coverage", name: placeOf(view, results), outcome, message: view.reason }
    })
  return [...shortfalls, ...others]
}

/** GitLab drops a case whose name it has seen, so a repeated name is numbered. */
function caseWriter(): (each: Case) => string {
  const seen = new Map<string, number>()
  return ({ group, name, outcome, message = "", details }) => {
    const names = `classname="${text(group)}" name="${text(name)}`
    const nth = (seen.get(names) ?? 0) + 1
    seen.set(names, nth)
    const start = `    <testcase ${names}${nth > 1 ? ` [${nth}]` : ""}"`
    if (outcome === "passed") return `${start}/>`
    // Some readers show only the attribute, and others only the content.
    const content = (details?.() ?? [message]).map(text).join("\n")
    return `${start}>\n      <${outcome} message="${text(message)}">${content}</${outcome}>\n    </testcase>`
  }
}

export function renderJunit(results: Results): string {
  const { name, startedAt, finishedAt } = results.run
  const all = [...gateCases(results), ...defectCases(results), ...personaCases(results), ...coverageCases(results)]
  const ranked = OUTCOMES.flatMap((outcome) => all.filter((each) => each.outcome === outcome))
  const write = caseWriter()
  const written = fitting(ranked, MOST_BYTES, write)
  const cases = ranked.slice(0, written.length)
  if (cases.length < all.length) {
    const message = `${counted(all.length - cases.length, "more case")} would pass this file's limit. See results.json.`
    const rest: Case = { group: "report", name: "Left out", outcome: "skipped", message }
    cases.push(rest)
    written.push(write(rest))
  }

  const count = (outcome: Case["outcome"]): number => cases.filter((each) => each.outcome === outcome).length
  const seconds = (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" time="${seconds}"`
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="Curbcut" ${totals}>`,
    `  <testsuite name="${text(name)}" ${totals} skipped="${count("skipped")}" timestamp="${startedAt.slice(0, 19)}">`,
    written.join("\n"),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n")
}
