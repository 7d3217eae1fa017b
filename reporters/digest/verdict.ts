import { counted, numeral } from "../../schemas/count.ts"
import { EXIT, exitCode, VERDICT_TITLES, type ExitCode } from "../../schemas/exit-code.ts"
import { leavesRunIncomplete } from "../../schemas/journeys.ts"
import type { Results } from "../../schemas/results.ts"
import type { ViewStatus } from "../../schemas/vocabulary.ts"
import { sparedIn } from "./journeys.ts"

export interface Headline {
  readonly tone: "passed" | "failed" | "incomplete"
  readonly title: string
  readonly exit: ExitCode
  /** Why, in whole sentences. */
  readonly reasons: ReadonlyArray<string>
}

export const VERDICTS: Readonly<Record<ExitCode, Pick<Headline, "tone" | "title">>> = {
  [EXIT.passed]: { tone: "passed", title: VERDICT_TITLES[EXIT.passed] },
  [EXIT.gateFailed]: { tone: "failed", title: VERDICT_TITLES[EXIT.gateFailed] },
  [EXIT.incomplete]: { tone: "incomplete", title: VERDICT_TITLES[EXIT.incomplete] },
  [EXIT.error]: { tone: "failed", title: VERDICT_TITLES[EXIT.error] },
}

function incompleteness({ coverage, gaps, journeys, views }: Results): string {
  const unwaived = (status: ViewStatus): number =>
    views.filter((view) => view.status === status && !view.waiver && !view.unscripted).length
  const [failed, partial] = [unwaived("failed"), unwaived("partial")]
  const unachieved = journeys.filter(leavesRunIncomplete).length
  const causes = [
    coverage.audited + coverage.partial === 0 && "nothing was audited",
    failed > 0 && `${counted(failed, "view")} failed`,
    partial > 0 && `${counted(partial, "view")} only partly checked`,
    unachieved > 0 && `${counted(unachieved, "journey")} not achieved`,
    gaps.length > 0 && counted(gaps.length, "gap"),
  ].filter((cause) => cause !== false)
  return `Not everything asked for was looked at${causes.length > 0 ? `: ${causes.join(", ")}` : ""}.`
}

/** A pass must not read as if each persona had got through. */
function missedGoals({ journeys }: Results): Array<string> {
  const { length } = journeys.filter(({ outcome }) => outcome !== "achieved")
  return length > 0 ? [`${counted(length, "journey")} of personas ended with no goal seen to be reached.`] : []
}

function completeness({ coverage, views }: Results): string {
  const met = views.filter(({ status, unscripted }) => unscripted && status === "partial").length
  const waived = coverage.failed + coverage.partial - met
  const stages = views.filter(({ spared, unscripted }) => spared && !unscripted)
  const exceptions = [
    waived > 0 && counted(waived, "waived view"),
    stages.length > 0 &&
      `${counted(stages.length, "stage")} of a flow at which some checks could not run (${sparedIn(stages)})`,
  ].filter((exception) => exception !== false)
  return `Everything asked for was audited${exceptions.length > 0 ? `, apart from ${exceptions.join(" and ")}` : ""}.`
}

function verdictOf(results: Results): Headline {
  const exit = exitCode(results)
  const { passed, verdicts } = results.gate
  const gate = verdicts.filter((verdict) => verdict.passed === passed).map(({ reason }) => reason)
  switch (exit) {
    case EXIT.passed:
      return { exit, ...VERDICTS[exit], reasons: [completeness(results), ...gate, ...missedGoals(results)] }
    case EXIT.gateFailed: {
      const besides = results.status === "incomplete" ? [incompleteness(results)] : []
      return { exit, ...VERDICTS[exit], reasons: [...gate, ...besides] }
    }
    case EXIT.incomplete:
      return { exit, ...VERDICTS[exit], reasons: [incompleteness(results), "This is not a pass."] }
    case EXIT.error: {
      const reasons = [results.error, "What follows is only what was found before then."]
      return { exit, ...VERDICTS[exit], reasons: reasons.filter((each) => each !== undefined) }
    }
  }
}

function reuseOf({ views }: Results): Array<string> {
  const reused = views.flatMap((view) => (view.reused ? [view.reused] : []))
  if (reused.length === 0) return []
  const steps = [...new Set(reused.flat())].join(", ")
  return [`Earlier results (${steps}) were reused for ${counted(reused.length, "unchanged view")}.`]
}

/** What a filtered report holds. */
export function filterText({ filter, defects }: Results): string | undefined {
  if (!filter) return undefined
  const { rules, impacts, pages, of } = filter
  const terms = Object.entries({ rule: rules, impact: impacts, page: pages })
    .filter(([, values]) => values.length > 0)
    .map(([name, values]) => `${name} ${values.join(" or ")}`)
  return `It holds ${numeral(defects.length)} of the run's ${counted(of, "defect")}: only ${terms.join("; ")}.`
}

/** The verdict that every report leads with. It follows the exit code, so the two cannot disagree. */
export function headlineOf(results: Results): Headline {
  const { reasons, ...outcome } = verdictOf(results)
  const verdict = { ...outcome, reasons: [...reasons, ...reuseOf(results)] }
  const held = filterText(results)
  if (held === undefined) return verdict
  const whole = [`The verdict of the whole run: ${verdict.title}.`, ...verdict.reasons].join(" ")
  return { ...verdict, title: "Filtered report", reasons: [held, whole] }
}
