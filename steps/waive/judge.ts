import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { Defect, Occurrence, Results, View, Waiver } from "../../schemas/results.ts"
import type { Judgement } from "../../schemas/step.ts"
import { isForFindings, listOf, titleOf, type Wish } from "./options.ts"

interface Grant {
  readonly wish: Wish
  readonly waiver: Waiver
  readonly isExpired: boolean
  /** The ids of the views that it reaches. */
  readonly views: ReadonlySet<string>
  readonly covers: (rule: string, occurrence: Occurrence) => boolean
  matches: number
}

const admits = (wanted: Wish["rule"], value: string | undefined): boolean =>
  wanted === undefined || listOf(wanted).includes(value ?? "")

function admitter(patterns: Wish["page"], site: URL): (address: string | undefined) => boolean {
  if (patterns === undefined) return () => true
  const matches = pageMatcher(listOf(patterns), site)
  return (address) => address !== undefined && URL.canParse(address) && matches(new URL(address))
}

function grantOf(wish: Wish, { views, run }: Results, site: URL): Grant {
  const { rule, element, device, state, user, status, reason, expires } = wish
  const [isOnPage, isInFrame] = [admitter(wish.page, site), admitter(wish.frame, site)]
  const reaches = (view: View): boolean =>
    admits(device, view.device) && admits(state, view.state) && admits(user, view.user) && isOnPage(view.url)
  const reached = new Set(views.filter(reaches).map(({ id }) => id))
  return {
    wish,
    waiver: { reason, ...(expires !== undefined && { expires }) },
    isExpired: expires !== undefined && expires < run.finishedAt.slice(0, expires.length),
    views: reached,
    covers: (broken, { view, within = [], frame }) =>
      status === undefined &&
      reached.has(view) &&
      admits(rule, broken) &&
      (element === undefined || within.some((selector) => admits(element, selector))) &&
      isInFrame(frame),
    matches: 0,
  }
}

/** The first of them that still holds. Each is counted, so that none is reported as idle for coming second. */
function choose(grants: ReadonlyArray<Grant>): Waiver | undefined {
  for (const grant of grants) grant.matches++
  return grants.find(({ isExpired }) => !isExpired)?.waiver
}

function waived(defect: Defect, grants: ReadonlyArray<Grant>): Defect {
  const occurrences = defect.occurrences.map((occurrence) => {
    const waiver = choose(grants.filter(({ covers }) => covers(defect.rule, occurrence)))
    return waiver ? { ...occurrence, waiver } : occurrence
  })
  const deciding = occurrences.filter(({ unscripted }) => defect.unscripted || !unscripted)
  const waiver = deciding.every((each) => each.waiver) ? deciding[0]?.waiver : undefined
  return { ...defect, occurrences, ...(waiver && { waiver }) }
}

function noticeOf({ wish, isExpired, matches }: Grant): Array<string> {
  if (isExpired) {
    const advice =
      matches > 0 ? "so what it covered counts again. Mend that, or move the date" : "and matches nothing. Remove it"
    return [`${titleOf(wish)} expired after ${wish.expires}, ${advice}.`]
  }
  const doubt = wish.element === undefined ? "its conditions" : "its conditions, and that its element is valid CSS"
  return matches > 0 ? [] : [`${titleOf(wish)} matches nothing. Remove it, or check ${doubt}.`]
}

export function judge(wishes: ReadonlyArray<Wish>, results: Results, site: URL): Judgement {
  const grants = wishes.map((wish) => grantOf(wish, results, site))
  const defects = results.defects.map((defect) => waived(defect, grants))
  const waivedViews: Record<string, Waiver> = {}
  for (const { id, status } of results.views) {
    if (status !== "failed" && status !== "partial") continue
    const excuses = ({ wish, views }: Grant): boolean =>
      !isForFindings(wish) && views.has(id) && admits(wish.status, status)
    const waiver = choose(grants.filter(excuses))
    if (waiver) waivedViews[id] = waiver
  }
  return { defects, waivedViews, notices: grants.flatMap(noticeOf) }
}
