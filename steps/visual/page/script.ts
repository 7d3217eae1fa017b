import { endAnimationsIn } from "../../../schemas/animations.ts"
import { heightOf, widthOf } from "../../../schemas/area.ts"
import { matches, read } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { isBehindModal } from "../rules/contrast/applies.ts"
import { Stage, type Coat, type Staged } from "../rules/contrast/stage.ts"
import { survey, type Question, type Subject } from "../rules/contrast/survey.ts"
import { judgeMovement } from "../rules/moving-content/page.ts"
import { turnedIn, type Turned } from "../rules/orientation-lock/page.ts"
import { judgeReflow } from "../rules/reflow/page.ts"
import { isAtRisk } from "../rules/text-spacing/applies.ts"
import { judgeSpacing, widenSpacing } from "../rules/text-spacing/page.ts"
import { judgeZoom } from "../rules/zoom-clipping/page.ts"
import { uncutOf, type Uncut } from "./cuts.ts"
import type { Outcome } from "./faults.ts"
import { areaOf, layoutOf, portOf, type Layout } from "./layout.ts"
import { isShown } from "./sight.ts"

// All that the step runs in a page.

export { areShown, turningOf } from "../rules/orientation-lock/page.ts"
export { judgeUpdates as updates } from "../rules/updating-text/page.ts"

/** A frame this small is a tracker or a bridge, in CSS pixels. */
const LEAST_FRAME = 8

/** What is kept of a document from one call to the next. */
interface Kept {
  /** As the check found it. */
  readonly layout: Layout
  readonly uncut: Uncut
  readonly scrolls: ReadonlyArray<{ readonly element: Element; readonly top: number; readonly left: number }>
  stage?: Stage
  removeSpacing?: () => void
}

const kept = new WeakMap<Document, Kept>()

function keptOf({ document }: PageScope): Kept {
  const found = kept.get(document)
  if (!found) throw new Error("the page was replaced while it was being checked")
  return found
}

/** A new size or style sets transitions off, and what is read in the middle of one is wrong. */
function atRest(scope: PageScope): PageScope {
  endAnimationsIn(scope.document)
  return scope
}

interface ShownFrame {
  readonly owner: ElementRef
  readonly address: string
  readonly isBehindModal: boolean
}

export function begin(scope: PageScope): { id: string; frames: Array<ShownFrame> } {
  const { document, ref } = scope
  const layout = layoutOf(scope)
  const scrollers = layout.placed.filter(({ hasOverflow }) => hasOverflow).map(({ element }) => element)
  const scrolls = [...scrollers, document.scrollingElement ?? document.documentElement].map((element) => ({
    element,
    top: read(element, "scrollTop"),
    left: read(element, "scrollLeft"),
  }))
  kept.set(document, { layout, uncut: uncutOf(layout), scrolls })
  const frames = layout.placed
    .filter((each) => matches(each.element, "iframe, frame") && isShown(each))
    .filter((each) => Math.min(widthOf(areaOf(each)), heightOf(areaOf(each))) >= LEAST_FRAME)
    .map((each) => ({
      owner: ref(each.element),
      address: (each.element as HTMLIFrameElement).src.slice(0, 200) || "about:srcdoc",
      isBehindModal: isBehindModal(layout, each, [areaOf(each)]),
    }))
  return { id: ref(document.documentElement).frame, frames }
}

export function showFrame(scope: PageScope, ref: ElementRef): { x: number; y: number } {
  const owner = scope.element(ref)
  owner.scrollIntoView({ behavior: "instant", block: "nearest", inline: "nearest" })
  const { left, top } = portOf(owner)
  const { paddingLeft, paddingTop } = scope.window.getComputedStyle(owner)
  return { x: left + parseFloat(paddingLeft), y: top + parseFloat(paddingTop) }
}

export const movement = (scope: PageScope): Outcome => judgeMovement(keptOf(scope).layout)

export function surveyContrast(
  scope: PageScope,
  question: Question,
): { subjects: Array<Subject>; hasText: boolean; needsPixels: boolean } {
  const own = keptOf(scope)
  const { subjects, unproved } = survey(own.layout, question)
  if (unproved.size > 0) own.stage = new Stage(own.layout, unproved)
  return { subjects, hasText: own.layout.runs.length > 0, needsPixels: unproved.size > 0 }
}

export const stageNext = async (scope: PageScope, again: ReadonlyArray<number>): Promise<Array<Staged> | undefined> =>
  keptOf(scope).stage?.next(again)

export const coat = (scope: PageScope, which: Coat): void => keptOf(scope).stage?.coat(which)

/** Gives the subjects that it did not get to. */
export function closeStage(scope: PageScope): Array<number> {
  const { stage } = keptOf(scope)
  stage?.close()
  return stage?.unseen ?? []
}

/** It leaves the spacing on, for the evidence. */
export function spacing(scope: PageScope): Outcome {
  const own = keptOf(scope)
  if (!isAtRisk(own.layout)) return { applies: own.layout.runs.length > 0, faults: [] }
  own.removeSpacing = widenSpacing(scope)
  return judgeSpacing(scope, own.uncut)
}

export function removeSpacing(scope: PageScope): void {
  keptOf(scope).removeSpacing?.()
}

export const zoom = (scope: PageScope): Outcome => judgeZoom(layoutOf(atRest(scope)), keptOf(scope).uncut)

export const reflow = (scope: PageScope): Outcome => judgeReflow(layoutOf(atRest(scope)), keptOf(scope).uncut)

export const turned = (scope: PageScope): Array<Turned> => turnedIn(atRest(scope))

/** Puts back what has been scrolled, since a journey goes on from here. */
export function scrollBack(scope: PageScope): void {
  for (const { element, top, left } of keptOf(atRest(scope)).scrolls) {
    const hasMoved = read(element, "scrollTop") !== top || read(element, "scrollLeft") !== left
    if (hasMoved) element.scrollTo({ top, left, behavior: "instant" })
  }
}
