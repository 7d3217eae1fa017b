import * as Effect from "effect/Effect"
import type { Defect, View } from "../../schemas/results.ts"
import type { CheckStep } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { defectId } from "../defects/identity.ts"
import { mergeDefects } from "../defects/merge.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { looking } from "./acting.ts"
import { describe, type Sighting } from "./describe.ts"
import { exhibit, scrollBack } from "./exhibit.ts"
import type { ViewLimits } from "./limits.ts"
import { ifWilling } from "./picture.ts"
import type { Exhibit } from "./task.ts"
import { crashed, crashOf, inTab, Unreached } from "./unreached.ts"

export type Check = PlannedStep<CheckStep>

/** The checks that only read come first, and share one load. */
export const checksOf = (recipe: Recipe): Array<Check> =>
  stepsOf(recipe, "check").toSorted((a, b) => Number(a.step.disturbs ?? false) - Number(b.step.disturbs ?? false))

/** What the checks saw on one load of a view. */
export interface Seen {
  readonly defects: Array<Defect>
  readonly exhibits: Array<Exhibit>
  readonly unchecked: Array<string>
  readonly versions: Record<string, string>
  /** The checks that are still to run, after a clean start. */
  readonly left: Array<Check>
}

type Subject = Pick<View, "id" | "url" | "device" | "state" | "user">

function defectOf(view: string, { step, finding, document, selector, html, path, component }: Sighting): Defect {
  const {
    rule,
    kind = "violation",
    impact,
    title = rule,
    fix,
    helpUrl,
    wcag = [],
    act = [],
    message,
    measured,
  } = finding
  const occurrence = {
    view,
    selector,
    html,
    path,
    component,
    message,
    measured,
    frame: document.parent && document.url,
  }
  const id = defectId(step, finding, component)
  return { id, rule, step, kind, impact, title, fix, helpUrl, wcag, act, occurrences: [occurrence] }
}

/** Runs checks in a tab, up to the first that leaves it unfit for the next. */
export const runChecks = Effect.fnUntraced(function* (
  tab: Tab,
  { id, ...view }: Subject,
  checks: ReadonlyArray<Check>,
  limits: ViewLimits,
): Effect.fn.Return<Seen, Unreached, Run> {
  const { recipe, exhibited } = yield* Run
  const seen: Seen = { defects: [], exhibits: [], unchecked: [], versions: {}, left: [...checks] }
  const unexhibited = new Map<string, Sighting>()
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

  const run = Effect.fnUntraced(function* (check: Check) {
    const { step, options } = check
    const checked = yield* callStep(
      check,
      (context) => step.run(options, looking(tab, { ...context, view, standard: recipe.standard })),
      { deadline: limits.view, answer: Answers.Checked },
    ).pipe(
      Effect.raceFirst(crashOf(tab)),
      Effect.catchTag("StepFault", ({ message, isLate }) => {
        if (tab.hasCrashed) return Effect.fail(crashed("the tab crashed"))
        tab.isBroken ||= isLate === true || tab.isClosed
        return Effect.succeed({ findings: [], unchecked: [message], versions: {} })
      }),
    )
    seen.unchecked.push(...(checked.unchecked ?? []))
    Object.assign(seen.versions, checked.versions)
    if (checked.findings.length === 0) return
    const late = () => ({ reason: `The page stopped answering after the step "${step.name}".` })
    for (const sighting of yield* inTab(tab, limits.view, late, () => describe(tab, step.name, checked.findings))) {
      const defect = defectOf(id, sighting)
      seen.defects.push(defect)
      if (!unexhibited.has(defect.id)) unexhibited.set(defect.id, sighting)
    }
  })

  yield* Effect.gen(function* () {
    for (let check = seen.left.shift(); check; check = seen.left.shift()) {
      const { disturbs } = check.step
      if (disturbs) yield* takeExhibits
      // A page that refreshes or moves on by itself must hold still while it is read.
      tab.mayLoad = disturbs ? mayLoad : () => false
      yield* run(check)
      if (disturbs || tab.isBroken || tab.documents.top !== top) break
    }
    yield* takeExhibits
  }).pipe(Effect.onError(() => Effect.sync(() => seen.exhibits.forEach(({ defect }) => exhibited.delete(defect)))))
  tab.mayLoad = mayLoad
  tab.refused = undefined
  return { ...seen, defects: mergeDefects(seen.defects) }
})
