import * as Effect from "effect/Effect"
import type { Defect } from "../../schemas/results.ts"
import type { Acquittal, Earlier, Finding } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import { defectId } from "../defects/identity.ts"
import { reconcile, ruleOf, type Claim } from "../defects/reconcile.ts"
import { Run } from "../run/current.ts"
import { describe, selectorsOf, type Sighting } from "./describe.ts"
import { exhibit, scrollBack } from "./exhibit.ts"
import { ifWilling } from "./picture.ts"
import type { Exhibit } from "./task.ts"

/** A finding, and the same as a defect of one occurrence. */
export interface Sighted extends Sighting {
  readonly defect: Defect
}

/** What the checks have reported on a load of a view. */
export interface Reported {
  readonly defects: ReadonlyArray<Defect>
  readonly claims: ReadonlyArray<Claim>
}

function defectOf(view: string, sighting: Sighting): Defect {
  const { step, finding, document, selector, html, path, component, bearings } = sighting
  const { rule, kind = "violation", impact, title = rule, fix, helpUrl, wcag = [], act = [] } = finding
  const { cause, message, measured } = finding
  const frame = document.parent && document.url
  const occurrence = { view, selector, html, path, component, ...bearings, message, measured, frame }
  const id = defectId(step, finding, component)
  return { id, rule, step, kind, impact, title, cause, fix, helpUrl, wcag, act, occurrences: [occurrence] }
}

/** The findings on one load of a view, for as long as their elements are at hand. */
export class Sightings {
  readonly all: Array<Sighted> = []
  readonly claims: Array<Claim> = []
  readonly exhibits: Array<Exhibit> = []
  readonly #tab: Tab
  readonly #view: string
  readonly #selectors: ReadonlyArray<string>
  readonly #before: ReadonlyArray<Reported>
  #unexhibited: Array<Sighted> = []

  /** `selectors` are those that the judges ask about, and `before` the view's earlier loads. */
  constructor(tab: Tab, view: string, selectors: ReadonlyArray<string>, before: ReadonlyArray<Reported>) {
    this.#tab = tab
    this.#view = view
    this.#selectors = selectors
    this.#before = before
  }

  /** `isRepeat` says that the step has looked at this view before, and may report the same again. */
  async add(step: string, findings: ReadonlyArray<Finding>, { isRepeat = false } = {}): Promise<void> {
    for (const sighting of await describe(this.#tab, step, findings, this.#selectors)) {
      const sighted = { ...sighting, defect: defectOf(this.#view, sighting) }
      if (isRepeat && this.#has(sighted)) continue
      const { sameAs } = sighting.finding
      this.all.push(sighted)
      this.#unexhibited.push(sighted)
      if (sameAs) this.claims.push({ by: step, rule: ruleOf(sighted.defect), selector: sighting.selector, sameAs })
    }
  }

  #has({ defect, selector, ref }: Sighted): boolean {
    const isOfRule = (other: Defect): boolean => ruleOf(other) === ruleOf(defect)
    // A selector changes with the classes that focus brings, and a reference holds for one load.
    return (
      this.all.some(
        (each) => isOfRule(each.defect) && each.ref?.frame === ref?.frame && each.ref?.index === ref?.index,
      ) || this.#defects.some((each) => isOfRule(each) && each.occurrences.some((at) => at.selector === selector))
    )
  }

  async acquit(by: string, acquittals: ReadonlyArray<Acquittal>): Promise<void> {
    const reported = new Set(this.#defects.map(ruleOf))
    const due = acquittals.filter(({ rule }) => reported.has(rule))
    for (const [{ rule, reason }, selector] of await selectorsOf(this.#tab, due))
      this.claims.push({ by, rule, selector, reason })
  }

  get #defects(): Array<Defect> {
    return [...this.#before.flatMap(({ defects }) => defects), ...this.all.map(({ defect }) => defect)]
  }

  /** `rules` are each STEP/RULE. */
  of(rules: ReadonlyArray<string>): Array<Earlier> {
    return this.all
      .map(({ defect, finding, ref }) => ({
        rule: ruleOf(defect),
        kind: defect.kind,
        element: ref,
        measured: finding.measured,
      }))
      .filter(({ rule }) => rules.includes(rule))
  }

  get awaitsExhibit(): boolean {
    return this.#unexhibited.length > 0
  }

  /** Takes a closer look at each defect that the run has had none of, among the findings that are `due`. It scrolls. */
  readonly exhibit = Effect.fnUntraced(function* (this: Sightings, isDue: (defect: Defect) => boolean = () => true) {
    const { exhibited, recipe } = yield* Run
    const tab = this.#tab
    const unseen = this.#unexhibited.filter(({ defect }) => isDue(defect) && !exhibited.has(defect.id))
    this.#unexhibited = this.#unexhibited.filter(({ defect }) => !isDue(defect))
    if (unseen.length === 0) return
    const { stands } = reconcile(this.#defects, [...this.#before.flatMap(({ claims }) => claims), ...this.claims])
    const due = unseen.filter(({ defect, selector }) => {
      const isFirst = !exhibited.has(defect.id) && stands({ rule: ruleOf(defect), selector })
      if (isFirst) exhibited.add(defect.id)
      return isFirst
    })
    for (const sighted of due) {
      const { id } = sighted.defect
      const taken = yield* ifWilling(tab, () => exhibit(tab, id, this.#view, sighted, recipe.evidence))
      if (taken) this.exhibits.push(taken)
      else exhibited.delete(id)
    }
    if (due.length > 0) yield* ifWilling(tab, () => scrollBack(due))
  })
}
