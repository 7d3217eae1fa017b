import * as Effect from "effect/Effect"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import type { CheckJudgeContext, JudgeContext, Judgement, JudgeStep, StepContext } from "../../schemas/step.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { Stopwatch } from "../calls/stopwatch.ts"
import { cannotWrite, writeWhole } from "../files.ts"
import { askingFor } from "../models/asking.ts"
import { askingOnce } from "../models/once.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import { loadFiles } from "../store/evidence.ts"
import { spendingOf } from "../store/spending.ts"
import type { Store } from "../store/store.ts"
import { tryingFor } from "../trial/trying.ts"
import { Run } from "./current.ts"
import type { Crawl } from "./plan.ts"
import { statusOf } from "./status.ts"

type Judge = PlannedStep<JudgeStep>

/** As the recipe lists them, but for those that must precede another: with `extends`, a recipe cannot always say. */
function inOrder(judges: ReadonlyArray<Judge>): Array<Judge> {
  const ordered: Array<Judge> = []
  for (const judge of judges) {
    const follower = ordered.findIndex(({ step }) => judge.step.precedes?.includes(step.name))
    ordered.splice(follower < 0 ? ordered.length : follower, 0, judge)
  }
  return ordered
}

function withJudgement(results: Results, step: string, judgement: Judgement): Results {
  const { defects = results.defects, baseline = results.baseline, waivedViews = {}, verdict, notices = [] } = judgement
  const verdicts = [
    ...results.gate.verdicts,
    ...(verdict ? [{ step, ...verdict, defects: verdict.defects ?? [] }] : []),
  ]
  return {
    ...results,
    views: results.views.map((view) => (waivedViews[view.id] ? { ...view, waiver: waivedViews[view.id] } : view)),
    defects,
    baseline,
    snapshots: judgement.snapshots ?? results.snapshots,
    ...(judgement.explanations && { explanations: [...(results.explanations ?? []), ...judgement.explanations] }),
    gaps: [...results.gaps, ...(judgement.gaps ?? []).map((message) => ({ step, message }))],
    gate: { passed: verdicts.every(({ passed }) => passed), verdicts },
    notices: [...results.notices, ...notices.map((message) => ({ step, message }))],
  }
}

interface Judging {
  readonly planned: PlannedStep
  readonly act: (context: JudgeContext & StepContext) => ReturnType<JudgeStep["run"]>
  /** Its failure is that of the run. */
  readonly isVital?: boolean
}

const judgesOf = (recipe: Recipe): Array<Judging> =>
  inOrder(stepsOf(recipe, "judge")).map((planned) => ({
    planned,
    act: (context) => planned.step.run(planned.options, context),
    isVital: planned.step.keepsBaseline,
  }))

const judgingChecksOf = Effect.fnUntraced(function* ({ status, views }: Results) {
  const { id, recipe, briefing } = yield* Run
  const checks = stepsOf(recipe, "check").filter(({ step }) => step.judge !== undefined)
  const isFiled = checks.length > 0 && views.some(({ transcriptFile }) => transcriptFile !== undefined)
  const files = isFiled ? yield* loadFiles(id) : undefined
  const own: Omit<CheckJudgeContext, keyof JudgeContext> = {
    evidence: (file) => files?.get(file),
    updatesTranscripts: briefing.updatesTranscripts && status !== "failed",
  }
  return checks.map((planned): Judging => ({
    planned,
    act: (context) => planned.step.judge?.(planned.options, { ...context, ...own }),
  }))
})

/** A judge's way to models and to trial visits, until the scope closes. */
const powersOf = Effect.fnUntraced(function* (step: string, results: Results, crawl: Crawl, stopwatch: Stopwatch) {
  const asking = yield* askingFor({ holder: step, step, stopwatch })
  return { ...asking, ...(yield* askingOnce(asking)), ...(yield* tryingFor(results, crawl, stopwatch)) }
})

/** Runs the judges in turn. One that fails leaves the run incomplete, since its verdict is unknown. */
export const judge = Effect.fnUntraced(function* (
  unjudged: Results,
  isUnlinked: JudgeContext["isUnlinked"],
  crawl: Crawl,
): Effect.fn.Return<Results, never, Run | Store> {
  const { id, recipe, briefing } = yield* Run
  // What a run saw before it broke off is no ground for changing a baseline.
  const change = unjudged.status === "failed" ? undefined : briefing.change
  let results = unjudged
  for (const { planned, act, isVital } of [...judgesOf(recipe), ...(yield* judgingChecksOf(unjudged))]) {
    const { step, folder } = planned
    const write = (file: string, content: string): Promise<void> =>
      writeWhole(path.resolve(folder, file), content).catch((cause: unknown) =>
        Promise.reject(cannotWrite(file, cause)),
      )
    const given = { results, change, isUnlinked, write }
    const stopwatch = new Stopwatch()
    results = yield* powersOf(step.name, results, crawl, stopwatch).pipe(
      Effect.flatMap((powers) =>
        callStep(planned, (context) => act({ ...context, ...given, ...powers }), {
          stopwatch,
          answer: Answers.Judgement,
        }),
      ),
      Effect.scoped,
      Effect.match({
        onSuccess: (judgement) => withJudgement(given.results, step.name, judgement ?? {}),
        onFailure: ({ message }): Results =>
          // Without its baseline, the gate would call every known defect a failure of this change.
          isVital
            ? { ...given.results, status: "failed", error: given.results.error ?? message }
            : { ...given.results, gaps: [...given.results.gaps, { step: step.name, message }] },
      }),
    )
  }
  const models = yield* spendingOf(id)
  if (models.length > 0) results = { ...results, models }
  return results.status === "failed" ? results : { ...results, status: statusOf(results) }
})
