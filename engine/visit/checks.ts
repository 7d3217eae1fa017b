import * as Effect from "effect/Effect"
import type { Defect, View } from "../../schemas/results.ts"
import type { Checked, CheckStep } from "../../schemas/step.ts"
import type { Transcribed } from "../../schemas/transcript-file.ts"
import type { Tab } from "../browser/tab.ts"
import type { Recording } from "../cache/recording.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, type StepFault } from "../calls/call.ts"
import { mergeDefects } from "../defects/merge.ts"
import { ruleOf, type Claim } from "../defects/reconcile.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { needsOf } from "../run/needs.ts"
import type { Plan } from "../run/plan.ts"
import { withAnnouncements } from "./announcements.ts"
import { checkContext } from "./check-context.ts"
import type { ViewLimits } from "./limits.ts"
import { ifWilling } from "./picture.ts"
import { resize, restoreScreen } from "./resize.ts"
import { Sightings, type Reported } from "./sightings.ts"
import type { DrawnOrder } from "./tab-order.ts"
import type { Exhibit } from "./task.ts"
import { breakdownOf, crashOf, inTab, Unreached } from "./unreached.ts"

export interface Check extends PlannedStep<CheckStep> {
  /** The rules that this, its second turn, is for. */
  readonly deferred?: ReadonlyArray<string>
}

/** A plugin may change the page without saying so, and must not hide a defect from a built-in check by that. */
function turnOf({ step, isPlugin }: Check): number {
  // One that settles follows the findings that it is about, and shares their load.
  if (step.disturbs) return step.settles && !isPlugin ? 3 : 4
  return isPlugin ? 2 : Number(step.settles !== undefined)
}

/** The checks that only read come first, and share one load. */
export const checksOf = (recipe: Recipe): Array<Check> =>
  stepsOf(recipe, "check").toSorted((a, b) => turnOf(a) - turnOf(b))

/** What the checks saw on one load of a view. */
export interface Seen {
  readonly defects: Array<Defect>
  readonly claims: Array<Claim>
  readonly exhibits: Array<Exhibit>
  readonly unchecked: Array<string>
  readonly versions: Record<string, string>
  /** Rules, each as STEP/RULE. */
  readonly applied: Array<string>
  readonly omitted: Array<string>
  /** By the step's name. */
  readonly transcribed: Array<[string, Transcribed]>
  tabOrder?: DrawnOrder
  /** The checks that are still to run, after a clean start. */
  readonly left: Array<Check>
}

export const nothingSeen = (): Seen => ({
  defects: [],
  claims: [],
  exhibits: [],
  unchecked: [],
  versions: {},
  applied: [],
  omitted: [],
  transcribed: [],
  left: [],
})

const NOTHING: Checked = { findings: [] }

type Subject = Pick<View, "id" | "url" | "device" | "state" | "user" | "journey"> & { readonly isLeading?: boolean }

/** Runs checks in a tab, up to the first that leaves it unfit for the next. `before` are the view's earlier loads. */
export const runChecks = Effect.fnUntraced(function* (
  tab: Tab,
  { id, isLeading, ...view }: Subject,
  checks: ReadonlyArray<Check>,
  limits: ViewLimits,
  before: ReadonlyArray<Reported> = [],
  recording?: Recording,
): Effect.fn.Return<Seen, Unreached, Run | Plan> {
  const { recipe, briefing, exhibited } = yield* Run
  const sightings = new Sightings(tab, id, briefing.selectors, before)
  const seen: Seen = { ...nothingSeen(), claims: sightings.claims, exhibits: sightings.exhibits, left: [...checks] }
  const { top } = tab.documents
  const { mayLoad } = tab
  const hasAnnouncer = stepsOf(recipe, "check").some(({ step }) => step.announce !== undefined)

  // It waits for all the checks that read, so that their order in the recipe does not matter.
  const announce = Effect.fnUntraced(function* (isDisturbed: boolean) {
    const found = sightings.all.slice(seen.defects.length).map(({ defect, ref }) => ({ defect, element: ref }))
    const asFound = found.map(({ defect }) => defect)
    const isGone = tab.isBroken || (!isDisturbed && tab.documents.top !== top)
    const defects = isGone
      ? asFound
      : yield* withAnnouncements(tab, found, isDisturbed, limits).pipe(
          Effect.raceFirst(crashOf(tab)),
          Effect.catchTag("StepFault", (fault) => Effect.as(survive(fault), asFound)),
        )
    for (const defect of defects) seen.defects.push(defect)
  })

  /** A check's fault makes the view partial, unless the tab has crashed. */
  function survive({ message, isLate }: StepFault): Effect.Effect<void, Unreached> {
    if (tab.hasCrashed) return Effect.fail(breakdownOf(tab))
    tab.isBroken ||= isLate === true || tab.isClosed
    seen.unchecked.push(message)
    return Effect.void
  }

  const run = Effect.fnUntraced(function* (check: Check) {
    const { step, options, deferred } = check
    const withPowers = yield* checkContext(step, deferred, { tab, view, isLeading, limits, sightings, seen })
    const wasHolding = tab.holdsWrites
    const checked = yield* callStep(
      check,
      (context) => {
        const powers = withPowers(context)
        return recording ? recording.run(check, powers, tab) : step.run(options, powers)
      },
      { deadline: limits.view, extraTime: needsOf(check).extraTime, answer: Answers.Checked },
    ).pipe(
      Effect.raceFirst(crashOf(tab)),
      Effect.catchTag("StepFault", (fault) => Effect.as(survive(fault), NOTHING)),
    )
    if (view.journey !== undefined && !wasHolding) yield* ifWilling(tab, () => tab.releaseWrites())
    const { findings, acquittals = [] } = checked
    const hasNews = findings.length + acquittals.length > 0
    const isReadAgain = hasNews || view.journey !== undefined || sightings.awaitsExhibit || hasAnnouncer
    if (tab.resizedTo) yield* ifWilling(tab, () => (isReadAgain ? resize(tab) : restoreScreen(tab)))
    seen.unchecked.push(...(checked.unchecked ?? []))
    Object.assign(seen.versions, checked.versions)
    for (const list of ["applied", "omitted"] as const)
      seen[list].push(...(checked[list] ?? []).map((rule) => `${step.name}/${rule}`))
    const { transcript, outline, deferred: later = [] } = checked
    if (deferred || view.journey !== undefined) seen.omitted.push(...later.map((rule) => `${step.name}/${rule}`))
    else if (later.length > 0) seen.left.push({ ...check, deferred: later })
    if (transcript) seen.transcribed.push([step.name, { transcript, outline }])
    if (!hasNews) return
    const late = () => ({ reason: `The page stopped answering after the step "${step.name}".` })
    yield* inTab(tab, limits.view, late, async () => {
      await sightings.acquit(step.name, acquittals)
      await sightings.add(step.name, findings)
    })
  }, Effect.scoped)

  yield* Effect.gen(function* () {
    for (let check = seen.left.shift(); check; check = seen.left.shift()) {
      const { settles = [] } = check.step
      const disturbs = check.step.disturbs || check.deferred !== undefined
      // A closer look scrolls the page, so it waits until no check that reads is left, and for a finding to stand.
      const isDecided = (defect: Defect): boolean => !settles.includes(ruleOf(defect))
      if (disturbs) yield* Effect.andThen(announce(false), sightings.exhibit(isDecided))
      // A page that refreshes or moves on by itself must hold still while it is read.
      tab.mayLoad = disturbs ? mayLoad : () => false
      yield* run(check)
      if (disturbs) yield* announce(true)
      if (disturbs || tab.isBroken || tab.documents.top !== top) break
    }
    yield* announce(false)
    yield* sightings.exhibit()
  }).pipe(Effect.onError(() => Effect.sync(() => seen.exhibits.forEach(({ defect }) => exhibited.delete(defect)))))
  tab.mayLoad = mayLoad
  tab.refused = undefined
  return { ...seen, defects: mergeDefects(seen.defects) }
})
