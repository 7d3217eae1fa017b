import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { ElementRef } from "../../schemas/frame.ts"
import type { Size } from "../../schemas/pixels.ts"
import type { Box } from "../../schemas/results.ts"
import type { Acquittal, CheckContext, CheckStep, Finding, StepContext, TabStop } from "../../schemas/step.ts"
import { press } from "../browser/keys.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import { looking } from "./acting.ts"
import type { ViewLimits } from "./limits.ts"
import { ifWilling } from "./picture.ts"
import { pixelsOf } from "./pixels.ts"
import { recheck } from "./recheck.ts"
import { resize } from "./resize.ts"
import type { Sightings } from "./sightings.ts"
import { drawTabOrder, type DrawnOrder } from "./tab-order.ts"

/** One load of a view, which its checks share. */
interface Load {
  readonly tab: Tab
  readonly view: CheckContext["view"]
  readonly isLeading: boolean | undefined
  readonly limits: ViewLimits
  readonly sightings: Sightings
  /** Takes what a check hands in as it goes, besides findings. */
  readonly seen: { readonly unchecked: Array<string>; tabOrder?: DrawnOrder }
}

/** Gives a way to add all that a check may do to a step's context. That holds until the scope closes. */
export const checkContext = Effect.fnUntraced(function* (
  step: CheckStep,
  deferred: CheckContext["deferred"],
  { tab, view, isLeading, limits, sightings, seen }: Load,
): Effect.fn.Return<(context: StepContext) => CheckContext & StepContext, never, Run | Plan | Scope.Scope> {
  const { recipe } = yield* Run
  const { linkedPages } = yield* Plan
  const { standard } = recipe
  const runPromise = yield* FiberSet.makeRuntimePromise<Run, void, never>()

  async function report(findings: ReadonlyArray<Finding>): Promise<void> {
    Schema.decodeUnknownSync(Answers.Checked)({ findings })
    await sightings.add(step.name, findings)
    await runPromise(sightings.exhibit((defect) => defect.step === step.name))
  }

  async function acquit(acquittals: ReadonlyArray<Acquittal>): Promise<void> {
    Schema.decodeUnknownSync(Answers.Checked)({ findings: [], acquittals })
    await sightings.acquit(step.name, acquittals)
    if (step.disturbs) await runPromise(sightings.exhibit())
  }

  async function recheckIn(context: StepContext, elements: ReadonlyArray<ElementRef>): Promise<void> {
    const known = sightings.all.length
    seen.unchecked.push(...(await recheck(tab, recipe, sightings, elements, { ...context, standard })))
    const added = new Set(sightings.all.slice(known).map(({ defect }) => defect))
    await runPromise(sightings.exhibit((defect) => added.has(defect)))
  }

  async function draw(stops: ReadonlyArray<TabStop>): Promise<void> {
    seen.tabOrder = await Effect.runPromise(ifWilling(tab, () => drawTabOrder(tab, stops)))
  }

  return (context) =>
    looking(tab, {
      ...context,
      view,
      standard,
      deferred,
      earlier: sightings.of(step.settles ?? []),
      // A slow site must leave the check the time to finish without its linked pages.
      readLinked: linkedPages(view.user ?? "", limits.view / 2),
      report,
      acquit,
      recheck: (elements: ReadonlyArray<ElementRef>) => recheckIn(context, elements),
      drawTabOrder: isLeading && recipe.evidence.screenshots ? draw : undefined,
      press: (key: string, times?: number) => press(tab.session, key, times),
      pixels: (clip?: Box) => pixelsOf(tab, clip),
      resize: (size?: Size) => resize(tab, size),
    })
})
