import type { Snapshots } from "../../schemas/results.ts"
import type { CheckJudgeContext, Judgement, StepContext } from "../../schemas/step.ts"
import { testExpectations, type Tested } from "./expectations.ts"
import type { Options } from "./options.ts"
import { compareSnapshots } from "./snapshots.ts"

type Verdict = NonNullable<Judgement["verdict"]>

const MOST_NAMED = 3

function expectationVerdict({ failures, gaps }: Tested): Verdict | undefined {
  if (failures.length === 0)
    return gaps.length > 0 ? undefined : { passed: true, reason: "What was expected was said." }
  const more = failures.length > MOST_NAMED ? [`${failures.length - MOST_NAMED} more are not met.`] : []
  return { passed: false, reason: [...failures.slice(0, MOST_NAMED), ...more].join(" ") }
}

function snapshotVerdict({ changes, updated }: Snapshots): Verdict {
  if (updated) return { passed: true, reason: "The transcript snapshots were updated." }
  if (changes.length === 0) return { passed: true, reason: "The transcripts match their snapshots." }
  const tally = [...Map.groupBy(changes, ({ change }) => change)].map(([change, { length }]) => `${length} ${change}`)
  const remedy = "If that is meant, run with --update-transcripts and commit the files."
  return { passed: false, reason: `The transcripts differ from their snapshots: ${tally.join(", ")}. ${remedy}` }
}

export async function judge(options: Options, context: CheckJudgeContext & StepContext): Promise<Judgement> {
  const tested = options.expect?.length ? testExpectations(options.expect, context) : undefined
  const { snapshots, gaps = [] } = options.snapshots ? await compareSnapshots(options.snapshots, context) : {}
  const ofSnapshots = snapshots && snapshots.compared > 0 ? snapshotVerdict(snapshots) : undefined
  const isGated = options.snapshots?.gate === true
  const verdicts = [tested && expectationVerdict(tested), isGated ? ofSnapshots : undefined].filter((each) => !!each)
  const passed = verdicts.every((verdict) => verdict.passed)
  const reason = verdicts.flatMap((verdict) => (verdict.passed === passed ? [verdict.reason] : [])).join(" ")
  return {
    verdict: verdicts.length > 0 ? { passed, reason } : undefined,
    notices: !isGated && ofSnapshots?.passed === false ? [ofSnapshots.reason] : [],
    gaps: [...(tested?.gaps ?? []), ...gaps],
    ...(snapshots && { snapshots }),
  }
}
