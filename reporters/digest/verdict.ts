import { EXIT, exitCode, type ExitCode } from "../../schemas/exit-code.ts"
import type { Results } from "../../schemas/results.ts"
import { counted } from "./wording.ts"

export interface Headline {
  readonly tone: "passed" | "failed" | "incomplete"
  readonly title: string
  readonly exit: ExitCode
  /** Why, in whole sentences. */
  readonly reasons: ReadonlyArray<string>
}

function incompleteness({ coverage, gaps, journeys }: Results): string {
  const unachieved = journeys.filter(({ outcome }) => outcome !== "achieved").length
  const causes = [
    coverage.audited + coverage.partial === 0 && "nothing was audited",
    coverage.failed > 0 && `${counted(coverage.failed, "view")} failed`,
    coverage.partial > 0 && `${counted(coverage.partial, "view")} only partly checked`,
    unachieved > 0 && `${counted(unachieved, "journey")} not achieved`,
    gaps.length > 0 && counted(gaps.length, "gap"),
  ].filter((cause) => cause !== false)
  return `Not everything asked for was looked at${causes.length > 0 ? `: ${causes.join(", ")}` : ""}.`
}

/** The verdict that every report leads with. It follows the exit code, so the two cannot disagree. */
export function headlineOf(results: Results): Headline {
  const exit = exitCode(results)
  const { passed, verdicts } = results.gate
  const gate = verdicts.filter((verdict) => verdict.passed === passed).map(({ reason }) => reason)
  switch (exit) {
    case EXIT.passed:
      return { exit, tone: "passed", title: "Passed", reasons: ["Everything asked for was audited.", ...gate] }
    case EXIT.gateFailed: {
      const besides = results.status === "incomplete" ? [incompleteness(results)] : []
      return { exit, tone: "failed", title: "Gate failed", reasons: [...gate, ...besides] }
    }
    case EXIT.incomplete:
      return {
        exit,
        tone: "incomplete",
        title: "Incomplete",
        reasons: [incompleteness(results), "This is not a pass."],
      }
    case EXIT.error: {
      const reasons = [results.error, "What follows is only what was found before then."]
      return { exit, tone: "failed", title: "The run broke off", reasons: reasons.filter((each) => each !== undefined) }
    }
  }
}
