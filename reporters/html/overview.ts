import { counted, numeral } from "../../schemas/count.ts"
import type { Results, View } from "../../schemas/results.ts"
import { VIEW_STATUSES, type Standard } from "../../schemas/vocabulary.ts"
import { addressOf, hrefOf } from "../digest/address.ts"
import { byReason, skipsOf, variantOf } from "../digest/coverage.ts"
import { countByImpact, ofKind } from "../digest/defects.ts"
import { conditionsOf } from "../digest/devices.ts"
import { waiverText } from "../digest/standing.ts"
import { headlineOf } from "../digest/verdict.ts"
import { LIMITS_OF_AUTOMATION } from "../digest/wording.ts"
import { momentOf } from "./dates.ts"
import type { Inliner } from "./pictures.ts"

const MOST_REASONS = 50
const MOST_VIEWS = 100
/** Views that failed for one reason look much alike. */
const MOST_PICTURED = 3

const STANDARD_NAMES: Readonly<Record<Standard, string>> = {
  wcag2a: "WCAG 2.0 A",
  wcag2aa: "WCAG 2.0 AA",
  wcag21a: "WCAG 2.1 A",
  wcag21aa: "WCAG 2.1 AA",
  wcag22a: "WCAG 2.2 A",
  wcag22aa: "WCAG 2.2 AA",
  all: "WCAG 2.2 AAA and experimental",
}

const sum = (numbers: ReadonlyArray<number>): number => numbers.reduce((total, each) => total + each, 0)

function durationOf({ startedAt, finishedAt }: Results["run"]): string {
  const seconds = Math.max(1, Math.round((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000))
  return seconds < 120 ? `${seconds} s` : `${numeral(Math.round(seconds / 60))} min`
}

function runModel({ run }: Results): object {
  return {
    ...run,
    site: { label: run.site, href: hrefOf(run.site) },
    standard: STANDARD_NAMES[run.standard],
    started: momentOf(run.startedAt),
    duration: durationOf(run),
  }
}

/** Counts, and a bar of their shares in percent. Whatever occurs stays visible in the bar, however rare it is. */
function sharesOf(counts: ReadonlyArray<readonly [name: string, count: number]>): Array<object> {
  const total = sum(counts.map(([, count]) => count))
  const weights = counts.map(([, count]) => (count > 0 ? Math.max(count, total / 60) : 0))
  const percent = (some: Array<number>): string => ((100 * sum(some)) / (sum(weights) || 1)).toFixed(2)
  return counts.map(([name, count], index) => ({
    name,
    count: numeral(count),
    isNone: count === 0,
    x: percent(weights.slice(0, index)),
    width: percent(weights.slice(index, index + 1)),
  }))
}

function coverageModel({ coverage, views, status: runStatus }: Results): object {
  const checked = views.filter(({ status }) => status === "audited" || status === "partial")
  const distinct = (key: "url" | "device" | "state" | "user", noun: string): string =>
    counted(new Set(checked.map((view) => view[key])).size, noun)
  const scope = [distinct("url", "page"), distinct("device", "device"), distinct("state", "state")]
  if (checked.some(({ user }) => user !== undefined)) scope.push(distinct("user", "user"))
  return {
    title: runStatus === "failed" ? "Views before it broke off" : "Views",
    detail: checked.length > 0 && scope.join(", "),
    shares: sharesOf(VIEW_STATUSES.map((status) => [status, coverage[status]])),
  }
}

function impactsModel(results: Results): object {
  const violations = ofKind(results, "violation")
  const occurrences = sum(violations.map((defect) => defect.occurrences.length))
  return {
    title: results.filter ? "Violations in this report" : results.baseline ? "All violations" : "Violations",
    detail: occurrences > 0 && counted(occurrences, "occurrence"),
    shares: sharesOf(countByImpact(violations).map(({ impact, count }) => [impact, count])),
  }
}

function viewsModel(views: ReadonlyArray<View>, count: number, { run }: Results, inliner: Inliner): object {
  const rows = views.slice(0, MOST_VIEWS).map((view, index) => ({
    page: addressOf(view.url, run),
    variant: variantOf(view),
    foundOn: view.foundOn === undefined ? undefined : addressOf(view.foundOn, run),
    reason: view.status === "skipped" ? view.reason : undefined,
    // A journey's own strip shows where it stopped.
    picture: index < MOST_PICTURED && view.journey === undefined ? inliner.screenshotOf(view) : undefined,
  }))
  return { count: counted(count, "view"), rows, more: count > rows.length && numeral(count - rows.length) }
}

function unauditedModel(results: Results, inliner: Inliner): object {
  const troubled = (["failed", "partial"] as const).flatMap((status) =>
    byReason(results, status).map((group) => ({ status, ...group })),
  )
  const groups = [
    ...troubled.slice(0, MOST_REASONS).map(({ status, reason, waiver, views }) => ({
      status,
      reason,
      waiver: waiver && waiverText(waiver),
      isOpen: views.length <= 3,
      ...viewsModel(views, views.length, results, inliner),
    })),
    ...skipsOf(results).map(({ label, count, views }) => ({
      status: "skipped",
      reason: label.charAt(0).toUpperCase() + label.slice(1),
      ...viewsModel(views, count, results, inliner),
    })),
  ]
  return {
    gaps: results.gaps,
    groups,
    more: troubled.length > MOST_REASONS && counted(troubled.length - MOST_REASONS, "more reason"),
    isEmpty: groups.length + results.gaps.length === 0,
    brokeOff: results.status === "failed",
  }
}

/** What views did not wait for, each note once. */
function notesOf({ views, run }: Results): Array<object> {
  const noted = views.flatMap(({ notes = [], url }) => notes.map((note) => ({ note, url })))
  return [...Map.groupBy(noted, ({ note }) => note)].slice(0, MOST_REASONS).map(([message, [first, ...others]]) => ({
    message,
    page: first && addressOf(first.url, run),
    others: others.length > 0 && counted(others.length, "other view"),
  }))
}

/** What `report.hbs` takes, for its head, its foot and what was not audited. */
export function overviewOf(results: Results, inliner: Inliner): object {
  const headline = headlineOf(results)
  const tone = results.filter ? "filtered" : headline.tone
  return {
    headline: { ...headline, tone, is: { [tone]: true } },
    run: runModel(results),
    coverage: coverageModel(results),
    impacts: impactsModel(results),
    unaudited: unauditedModel(results, inliner),
    devices: results.devices.map((device) => ({ name: device.name, conditions: conditionsOf(device) })),
    notices: [...results.notices, ...notesOf(results)],
    versions: results.versions,
    limits: LIMITS_OF_AUTOMATION,
  }
}
