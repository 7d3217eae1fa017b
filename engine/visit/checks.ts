import * as Effect from "effect/Effect"
import type { Defect, View } from "../../schemas/results.ts"
import type { Checked, CheckStep } from "../../schemas/step.ts"
import type { Transcribed } from "../../schemas/transcript-file.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, type StepFault } from "../calls/call.ts"
import { defectId } from "../defects/identity.ts"
import { mergeDefects } from "../defects/merge.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { needsOf } from "../run/needs.ts"
import { looking } from "./acting.ts"
import { withAnnouncements, type Unannounced } from "./announcements.ts"
import { describe, type Sighting } from "./describe.ts"
import { exhibit, scrollBack } from "./exhibit.ts"
import type { ViewLimits } from "./limits.ts"
import { ifWilling } from "./picture.ts"
import type { Exhibit } from "./task.ts"
import { breakdownOf, crashOf, inTab, Unreached } from "./unreached.ts"

export type Check = PlannedStep<CheckStep>

/** A plugin may change the page without saying so, and must not hide a defect from a built-in check by that. */
const turnOf = ({ step, isPlugin }: Check): number => (step.disturbs ? 2 : Number(isPlugin ?? false))

/** The checks that only read come first, and share one load. */
export const checksOf = (recipe: Recipe): Array<Check> =>
  stepsOf(recipe, "check").toSorted((a, b) => turnOf(a) - turnOf(b))

/** What the checks saw on one load of a view. */
export interface Seen {
  readonly defects: Array<Defect>
  readonly exhibits: Array<Exhibit>
  readonly unchecked: Array<string>
  readonly versions: Record<string, string>
  /** Rules, each as STEP/RULE. */
  readonly applied: Array<string>
  readonly omitted: Array<string>
  /** By the step's name. */
  readonly transcribed: Array<[string, Transcribed]>
  /** The checks that are still to run, after a clean start. */
  readonly left: Array<Check>
}

const NOTHING: Checked = { findings: [] }

type Subject = Pick<View, "id" | "url" | "device" | "state" | "user">

function defectOf(
  view: string,
  { step, finding, document, selector, html, path, component, bearings }: Sighting,
): Defect {
  const {
    rule,
    kind = "violation",
    impact,
    title = rule,
    fix,
    helpUrl,
    wcag = [],
    act = [],
    cause,
    message,
    measured,
  } = finding
  const occurrence = {
    view,
    selector,
    html,
    path,
    component,
    ...bearings,
    message,
    measured,
    frame: document.parent && document.url,
  }
  const id = defectId(step, finding, component)
  return { id, rule, step, kind, impact, title, cause, fix, helpUrl, wcag, act, occurrences: [occurrence] }
}

/** Runs checks in a tab, up to the first that leaves it unfit for the next. */
export const runChecks = Effect.fnUntraced(function* (
  tab: Tab,
  { id, ...view }: Subject,
  checks: ReadonlyArray<Check>,
  limits: ViewLimits,
): Effect.fn.Return<Seen, Unreached, Run> {
  const { recipe, briefing, exhibited } = yield* Run
  const seen: Seen = {
    defects: [],
    exhibits: [],
    unchecked: [],
    versions: {},
    applied: [],
    omitted: [],
    transcribed: [],
    left: [...checks],
  }
  const unexhibited = new Map<string, Sighting>()
  const unannounced: Array<Unannounced> = []
  const { top } = tab.documents
  const { mayLoad } = tab

  // A closer look scrolls the page, so it waits until no check that reads is left.
  const takeExhibits = Effect.gen(function* () {
    const due = [...unexhibited].filter(([defect]) => !exhibited.has(defect))
    unexhibited.clear()
    for (const [defect] of due) exhibited.add(defect)
    for (const [defect, sighting] of due) {
      const taken = yield* ifWilling(tab, () => exhibit(tab, defect, id, sighting, recipe.evidence))
      if (taken) seen.exhibits.push(taken)
      else exhibited.delete(defect)
    }
    if (due.length > 0) yield* ifWilling(tab, () => scrollBack(due.map(([, sighting]) => sighting)))
  })

  // It waits for all the checks that read, so that their order in the recipe does not matter.
  const announce = Effect.fnUntraced(function* (isDisturbed: boolean) {
    const found = unannounced.splice(0)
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
    const { step, options } = check
    const checked = yield* callStep(
      check,
      (context) =>
        step.run(
          options,
          looking(tab, { ...context, view, standard: recipe.standard, earlier: [], report: async () => {} }),
        ),
      { deadline: limits.view, extraTime: needsOf(check).extraTime, answer: Answers.Checked },
    ).pipe(
      Effect.raceFirst(crashOf(tab)),
      Effect.catchTag("StepFault", (fault) => Effect.as(survive(fault), NOTHING)),
    )
    seen.unchecked.push(...(checked.unchecked ?? []))
    Object.assign(seen.versions, checked.versions)
    for (const list of ["applied", "omitted"] as const)
      seen[list].push(...(checked[list] ?? []).map((rule) => `${step.name}/${rule}`))
    const { transcript, outline } = checked
    if (transcript) seen.transcribed.push([step.name, { transcript, outline }])
    if (checked.findings.length === 0) return
    const late = () => ({ reason: `The page stopped answering after the step "${step.name}".` })
    for (const sighting of yield* inTab(tab, limits.view, late, () =>
      describe(tab, step.name, checked.findings, briefing.selectors),
    )) {
      const defect = defectOf(id, sighting)
      unannounced.push({ defect, element: sighting.ref })
      if (!unexhibited.has(defect.id)) unexhibited.set(defect.id, sighting)
    }
  })

  yield* Effect.gen(function* () {
    for (let check = seen.left.shift(); check; check = seen.left.shift()) {
      const { disturbs } = check.step
      if (disturbs) yield* Effect.andThen(announce(false), takeExhibits)
      // A page that refreshes or moves on by itself must hold still while it is read.
      tab.mayLoad = disturbs ? mayLoad : () => false
      yield* run(check)
      if (disturbs) yield* announce(true)
      if (disturbs || tab.isBroken || tab.documents.top !== top) break
    }
    yield* announce(false)
    yield* takeExhibits
  }).pipe(Effect.onError(() => Effect.sync(() => seen.exhibits.forEach(({ defect }) => exhibited.delete(defect)))))
  tab.mayLoad = mayLoad
  tab.refused = undefined
  return { ...seen, defects: mergeDefects(seen.defects) }
})
