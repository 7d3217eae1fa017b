import { counted, numeral } from "../../schemas/count.ts"
import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { describeAction } from "../digest/actions.ts"
import { skipsOf } from "../digest/coverage.ts"
import { indexViews, ofKind, reachOf, type ViewOf } from "../digest/defects.ts"
import { modelUseOf } from "../digest/explanations.ts"
import { OPINION, opinionsOf } from "../digest/journeys.ts"
import { passedRules } from "../digest/rules.ts"
import { settledIn } from "../digest/settled.ts"
import { shortfallsOf } from "../digest/shortfalls.ts"
import { waiverText } from "../digest/standing.ts"
import { LIMITS_OF_AUTOMATION } from "../digest/wording.ts"
import { code, prose } from "../text/markdown.ts"
import { explanationsSection } from "./explanations.ts"
import { journeyWithMoves, opinionItem } from "./journeys.ts"
import {
  blocks,
  openingOf,
  pastItem,
  placeOf,
  referencesOf,
  ruleWords,
  section,
  shortfallItem,
  words,
} from "./sections.ts"
import { announcementItem, speechSections } from "./speech.ts"

interface Writing {
  readonly viewOf: ViewOf
  /** By a view's id. */
  readonly places: ReadonlyMap<string, string>
  readonly message: (text: string) => string
}

const listOf = <Item>(items: ReadonlyArray<Item> | undefined, item: (each: Item) => string): string =>
  (items ?? []).map(item).join("\n")

function markOf({ baseline, waiver, unscripted }: Pick<Occurrence, "baseline" | "waiver" | "unscripted">): string {
  if (waiver) return ` · ${words(waiverText(waiver))}`
  if (unscripted) return " · met by a persona, and never gates"
  return baseline === "new" ? " · **new**" : baseline === "known" ? " · known" : ""
}

/** Occurrences that differ in their view alone are one element. */
function elementsOf({ occurrences }: Defect, { places, message }: Writing): string {
  const elements = Map.groupBy(occurrences, ({ selector, html, message: text }) => `${selector}\0${html}\0${text}`)
  return listOf([...elements.values()], (copies) => {
    const [first] = copies as [Occurrence]
    const facts = [code(first.html), message(first.message), announcementItem(first)].filter((fact) => fact !== "")
    const seen = copies.map((copy) => `At ${places.get(copy.view)}${markOf(copy)}`)
    return `- ${[code(first.selector) || "The page", ...facts, ...seen].join("\n  - ")}`
  })
}

/** A dash with nothing after it would make a heading of the line above. */
function fixOf({ fix = "" }: Defect): string {
  const lines = fix
    .split("\n")
    .map((line) => (line.startsWith("- ") ? `- ${prose(line.slice(2))}` : `\n${prose(line)}`))
  return lines
    .filter((line) => line !== "- ")
    .join("\n")
    .trim()
}

function defectOf(defect: Defect, writing: Writing): string {
  const fix = fixOf(defect)
  return blocks([
    `#### ${code(defect.id)} · ${defect.impact} · ${reachOf(defect, writing.viewOf)}${markOf(defect)}`,
    elementsOf(defect, writing),
    fix && `**Fix:** ${fix}`,
  ])
}

function rulesOf(defects: ReadonlyArray<Defect>, writing: Writing): string {
  const rules = [...Map.groupBy(defects, ({ step, rule }) => `${step}\0${rule}`).values()].map((members) => {
    const [first] = members as [Defect]
    return blocks([
      `### ${ruleWords(first)}`,
      `${counted(members.length, "defect")} · ${referencesOf(first)}`,
      ...members.map((defect) => defectOf(defect, writing)),
    ])
  })
  return blocks(rules)
}

/** What leads to each state that holds a defect, once for all the pages that share it. */
function statesOf({ views, defects }: Results): string {
  const faulty = new Set(defects.flatMap(({ occurrences }) => occurrences.map(({ view }) => view)))
  const items = views
    .filter(({ id, actions, unscripted }) => faulty.has(id) && !unscripted && actions?.length)
    .map(({ state, actions = [] }) =>
      [`- ${code(state)}`, ...actions.map((action) => `  1. ${prose(describeAction(action))}`)].join("\n"),
    )
  return [...new Set(items)].join("\n")
}

function settledOf(results: Results, { places }: Writing): string {
  return listOf(settledIn(results), ({ rule, kind, by, reason, count, spots }) =>
    [
      `- ${code(rule)} · ${counted(count, `${kind} finding`)} · settled by ${code(by)} · ${words(reason)}`,
      ...spots.map(({ view, selector }) => `  - ${code(selector) || "The page"} at ${places.get(view.id)}`),
    ].join("\n"),
  )
}

function skippedOf(results: Results): string {
  return listOf(skipsOf(results), ({ count, label, views }) =>
    [`- ${numeral(count)} ${label}`, ...views.map((view) => `  - ${placeOf(view, results)}`)].join("\n"),
  )
}

function runOf(results: Results): string {
  const { run, versions } = results
  return [
    `- Site: ${code(run.site)}`,
    `- Run: ${code(run.id)}, started ${code(run.startedAt)}${run.note ? ` · ${words(run.note)}` : ""}`,
    `- Standard: ${run.standard}`,
    ...modelUseOf(results).map((line) => `- Model: ${words(line)}`),
    ...Object.entries(versions).map(([name, version]) => `- ${words(`${name} ${version}`)}`),
  ].join("\n")
}

export function renderMarkdown(results: Results): string {
  const messages = new Map<string, string>()
  const writing: Writing = {
    viewOf: indexViews(results),
    places: new Map(results.views.map((view) => [view.id, placeOf(view, results)])),
    message(text) {
      if (!messages.has(text)) messages.set(text, prose(text))
      return messages.get(text) ?? ""
    },
  }
  const shortfalls = listOf(shortfallsOf(results), (each) => shortfallItem(each, results))
  const journeys = listOf(results.journeys, (each) => journeyWithMoves(each, results))
  const opinions = listOf(opinionsOf(results), opinionItem)
  const notices = listOf(results.notices, ({ message }) => `- ${prose(message)}`)
  return `${blocks([
    openingOf(results, "#"),
    section("## Not audited in full", shortfalls),
    explanationsSection(results),
    section("## Violations", rulesOf(ofKind(results, "violation"), writing)),
    section("## Needs a person", rulesOf(ofKind(results, "review"), writing)),
    section("## Settled by a closer look", settledOf(results, writing)),
    section("## How to reach each state", statesOf(results)),
    section("## Fixed", listOf(results.baseline?.fixed, pastItem)),
    section("## Known, and not checked", listOf(results.baseline?.notChecked, pastItem)),
    section("## Journeys", journeys),
    section("## Observations", opinions && blocks([OPINION, opinions])),
    speechSections(results),
    section(
      "## Rules that passed",
      listOf(passedRules(results), (rule) => `- ${ruleWords(rule)}`),
    ),
    section("## Skipped", skippedOf(results)),
    section("## Notices", notices),
    section("## This run", runOf(results)),
    `_${LIMITS_OF_AUTOMATION}_`,
  ])}\n`
}
