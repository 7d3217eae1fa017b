import { numeral } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { exampleOf, failingIds, indexViews, reachOf, type ViewOf } from "../digest/defects.ts"
import { opinionsOf } from "../digest/journeys.ts"
import { shortfallsOf } from "../digest/shortfalls.ts"
import { changesOf } from "../digest/speech.ts"
import { byStanding } from "../digest/standing.ts"
import { openViolations } from "../digest/urgency.ts"
import { LIMITS_OF_AUTOMATION } from "../digest/wording.ts"
import { fitting } from "../text/plain.ts"
import { journeyItem, opinionItem } from "./journeys.ts"
import {
  blocks,
  openingOf,
  pastItem,
  placeOf,
  referencesOf,
  ruleWords,
  section,
  shortfallItem,
  snippet,
  words,
} from "./sections.ts"
import { announcementItem, changeItem } from "./speech.ts"

/** GitHub takes a comment of 65,536 characters. Bytes are never fewer, and the margin is for headings and a bot's own. */
const MOST_BYTES = 60_000
/** Of the room that is left, for a list that others follow. */
const SHARE = 0.6

function defectItem(defect: Defect, results: Results, viewOf: ViewOf): string {
  const lines = [`- **${defect.impact}** ${ruleWords(defect)}`]
  const first = exampleOf(defect)
  if (first) {
    lines.push(`  - ${snippet(first.selector)} at ${placeOf(viewOf(first.view), results)}`)
    lines.push(
      ...[snippet(first.html), words(first.message), announcementItem(first)]
        .filter((text) => text)
        .map((text) => `  - ${text}`),
    )
  }
  return [...lines, `  - ${reachOf(defect, viewOf)} · ${referencesOf(defect)}`].join("\n")
}

/** For a pull request's comment or a job's summary. */
export function renderMarkdownSummary(results: Results): string {
  const opening = openingOf(results, "##")
  let room = MOST_BYTES - Buffer.byteLength(opening)
  function list<Item>(heading: string, items: ReadonlyArray<Item>, most: number, item: (each: Item) => string): string {
    const shown = fitting(items.slice(0, most), room * SHARE, item)
    const rest = items.length > shown.length ? `And ${numeral(items.length - shown.length)} more in results.json.` : ""
    const body = blocks([shown.join("\n"), rest])
    room -= Buffer.byteLength(body)
    return section(`### ${heading} (${numeral(items.length)})`, body)
  }

  const viewOf = indexViews(results)
  const failing = failingIds(results)
  const pressing = openViolations(results).filter(({ id, baseline }) => baseline !== "known" || failing.has(id))
  const personas = results.journeys.filter(({ unscripted }) => unscripted)
  const areNew = results.baseline !== undefined && pressing.every(({ baseline }) => baseline !== "known")
  return `${blocks([
    opening,
    list(areNew ? "New violations" : "Violations", pressing, 25, (each) => defectItem(each, results, viewOf)),
    list("Not audited in full", shortfallsOf(results), 10, (each) => shortfallItem(each, results)),
    list("Transcript snapshots", results.snapshots ? changesOf(results.snapshots) : [], 10, (each) =>
      changeItem(each, 30),
    ),
    list("Personas", personas, 10, (journey) => journeyItem(journey, results)),
    list("Met by a persona alone", byStanding(results).unscripted, 5, (each) => defectItem(each, results, viewOf)),
    list("Observations, which are a model's opinion", opinionsOf(results), 5, opinionItem),
    list("Fixed", results.baseline?.fixed ?? [], 10, pastItem),
    list("Notices", results.notices, 5, ({ message }) => `- ${words(message)}`),
    `_${LIMITS_OF_AUTOMATION}_`,
  ])}\n`
}
