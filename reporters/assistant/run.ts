import {
  pageOf,
  unallowedIn,
  untrusted,
  type Answer,
  type Answers,
  type Page,
  type Paging,
} from "../../schemas/answer.ts"
import { counted } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import { ofKind } from "../digest/defects.ts"
import { placeOf, shortfallsOf } from "../digest/shortfalls.ts"
import { openViolations } from "../digest/urgency.ts"
import { filterText, headlineOf } from "../digest/verdict.ts"
import { LIMITS_OF_AUTOMATION } from "../digest/wording.ts"
import { tellerOf } from "./defect.ts"

const FIRST_FEW = { limit: 5 }

/** The verdict of every report. An error, or the reason of a step other than the gate, may quote the site. */
export function verdictOf(results: Results): { verdict: string; status: Results["status"]; summary: string } {
  const { error, gate, status } = results
  const verdicts = gate.verdicts.map((each) =>
    each.step === "gate" ? each : { ...each, reason: untrusted(each.reason) },
  )
  const { title, reasons } = headlineOf({ ...results, error: error && untrusted(error), gate: { ...gate, verdicts } })
  return { verdict: title, status, summary: reasons.slice(0, 8).join(" ") }
}

/** What makes the run incomplete comes before what a rule left out. */
function uncheckedOf(results: Results, paging: Paging, withSkipped: boolean): Page<unknown> {
  const skipped = results.views
    .filter(({ status }) => withSkipped && status === "skipped")
    .map((view) => ({ kind: "skipped", subject: placeOf(view, results), reason: view.reason ?? "" }))
  return pageOf([...shortfallsOf(results), ...skipped], paging, ({ kind, subject, reason }) => ({
    kind,
    what: untrusted(subject),
    reason: untrusted(reason, 600),
  }))
}

const picturesOf = (defects: ReadonlyArray<Defect>): Answer["pictures"] =>
  defects.flatMap(({ id, evidence }) => (evidence?.screenshot ? [{ defect: id, file: evidence.screenshot.file }] : []))

const unlessEmpty = <Told>(page: Page<Told>): Page<Told> | undefined => (page.total > 0 ? page : undefined)

/** A run that broke off is not in the history, so no tool could use its id. */
const isKept = ({ status }: Results): boolean => status !== "failed"

function overviewOf(results: Results): Record<string, unknown> {
  const { run, coverage, defects, notices } = results
  const { audited, partial, failed, skipped } = coverage
  return {
    ...verdictOf(results),
    run: isKept(results) ? run.id : undefined,
    checks: run.steps.filter(({ kind }) => kind === "check").map(({ name }) => name),
    views: { audited, partial, failed, skipped },
    violations: summaryOf(results).violations,
    reviews: ofKind(results, "review").length,
    unchecked: unlessEmpty(uncheckedOf(results, FIRST_FEW, false)),
    blocked: unallowedIn(results),
    notices: unlessEmpty(pageOf(notices, { limit: 3 }, ({ message }) => untrusted(message))),
    caveat: defects.length === 0 ? LIMITS_OF_AUTOMATION : undefined,
  }
}

export const ofRun: Answers["ofRun"] = (whole, shown, asked) => {
  const overview = overviewOf(whole)
  if (asked.unchecked) return { body: { ...overview, unchecked: uncheckedOf(whole, asked, true) } }
  const teller = tellerOf(whole)
  const one = whole.defects.find(({ id }) => id === asked.defect)
  if (one) {
    const occurrences = pageOf(one.occurrences, asked, teller.occurrence)
    return { body: { ...overview, defect: teller.defect(one), occurrences }, pictures: picturesOf([one]) }
  }
  const ranked = [...new Set([...openViolations(shown), ...shown.defects])]
  const defects = pageOf(ranked, asked, teller.defect)
  const listed = ranked.slice(asked.offset ?? 0).slice(0, defects.items.length)
  const rest = ranked.length - (defects.nextOffset ?? ranked.length)
  const next =
    rest > 0 && isKept(whole)
      ? `For ${counted(rest, "more defect")}, call evidence with this run and offset ${defects.nextOffset}.`
      : undefined
  return { body: { ...overview, filter: filterText(shown), defects, next }, pictures: picturesOf(listed) }
}
