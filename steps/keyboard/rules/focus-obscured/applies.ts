import { ancestryOf, boxOf, matches, parentOf, rootOf } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording, type Recording } from "../../page/recording.ts"
import { isBehindModal } from "../../page/scene.ts"
import { FRAME, isShown } from "../../page/stops.ts"

// A stop that lies, at every point tried, under something painted that floats over the page.

export interface Cover {
  readonly element: ElementRef
  readonly component: string
  /** It was there before any key was pressed, and stays as the page scrolls or reaches well past the stop. */
  readonly isLasting: boolean
  /** It runs along an edge of the screen. */
  readonly isBar: boolean
}

/** One fix mends all that one cover hides, so a few of those stops are enough. */
const MOST_TRIES = 3
/** What a stop counts for that shows through after all. */
const MISS = 0.25
/** With more floating boxes than this, asking the browser what is on top costs less than measuring each. */
const MOST_MEASURED = 24
const FRACTIONS = [0.5, 0.05, 0.95]

const notesOf = perRecording(() => ({
  tries: new Map<Element, number>(),
  hidden: new Set<Element>(),
  aside: undefined as Animation | undefined,
}))

/** The floating box by which `top` is painted over the stop. */
function floatingOver({ window }: PageScope, top: Element, stop: Element): Element | undefined {
  const own = ancestryOf(stop)
  const ancestry = ancestryOf(top)
  if (ancestry.includes(stop)) return undefined
  const layers = ancestry.filter((each) => !own.includes(each))
  const isPainted = (layer: Element): boolean => {
    const { backgroundColor, backgroundImage } = window.getComputedStyle(layer)
    const isSolid = !/^rgba|\//.test(backgroundColor) || /0\.9\d*\)$/.test(backgroundColor)
    return isSolid || backgroundImage !== "none" || matches(layer, `img, video, canvas, ${FRAME}`)
  }
  if (!layers.some(isPainted) || layers.some((each) => (each as HTMLLabelElement).control === stop)) return undefined
  return layers.findLast((each) => /fixed|sticky|absolute/.test(window.getComputedStyle(each).position))
}

export function coveredBy(scope: PageScope, stop: Element): Element | undefined {
  const { innerWidth, innerHeight } = scope.window
  let cover: Element | undefined
  for (const { left, top, right, bottom } of Element.prototype.getClientRects.call(stop)) {
    const [x, y] = [Math.max(left, 0), Math.max(top, 0)]
    const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y]
    if (width <= 0 || height <= 0) continue
    for (const [across, down] of FRACTIONS.flatMap((a) => FRACTIONS.map((b) => [a, b] as const))) {
      const hit = rootOf(stop).elementFromPoint(x + width * across, y + height * down)
      const over = hit && floatingOver(scope, hit, stop)
      if (!over) return undefined
      cover ??= over
    }
  }
  // A field that is styled by a box laid on it is not hidden by other content.
  const isSkin =
    cover &&
    !engulfs(cover, stop) &&
    parentOf(cover) === parentOf(stop) &&
    scope.window.getComputedStyle(cover).position === "absolute"
  return isShown(scope, stop) && !isSkin ? cover : undefined
}

function mayBeCovered({ scene, changes }: Recording, stop: Element): boolean {
  if (changes > 0 || scene.floating.size > MOST_MEASURED) return true
  if (scene.floating.size === 0) return false
  const box = boxOf(stop)
  return [...scene.floating].some((each) => {
    const { left, top, right, bottom } = boxOf(each)
    return left < box.right && right > box.left && top < box.bottom && bottom > box.top && !each.contains(stop)
  })
}

export function suspectCover(state: Recording, stop: Element): boolean {
  const cover = !notesOf(state).hidden.has(stop) && mayBeCovered(state, stop) ? coveredBy(state.scope, stop) : undefined
  return cover !== undefined && (notesOf(state).tries.get(cover) ?? 0) < MOST_TRIES && !isBehindModal(state.scene, stop)
}

/** A box no larger than a control may be its skin. */
function engulfs(cover: Element, stop: Element): boolean {
  const [outer, inner] = [boxOf(cover), boxOf(stop)]
  return !matches(stop, "input, select") && outer.width * outer.height > 2 * inner.width * inner.height
}

export function coverOf(state: Recording, stop: Element): Cover {
  const { scope, scene } = state
  const cover = coveredBy(scope, stop) as Element
  const { width, height } = boxOf(cover)
  const { tries } = notesOf(state)
  tries.set(cover, (tries.get(cover) ?? 0) + MISS)
  return {
    element: scope.ref(cover),
    component: scope.component(cover),
    isLasting:
      scene.floating.has(cover) &&
      (scope.window.getComputedStyle(cover).position !== "absolute" || engulfs(cover, stop)),
    isBar: width > scope.window.innerWidth * 0.6 && height < scope.window.innerHeight * 0.4,
  }
}

export function noteHidden(scope: PageScope, { stop, cover }: { stop: ElementRef; cover: ElementRef }): void {
  const { tries, hidden } = notesOf(recording(scope))
  hidden.add(scope.element(stop))
  tries.set(scope.element(cover), (tries.get(scope.element(cover)) ?? 0) + 1 - MISS)
}

/** Makes a stop transparent, with no change to the DOM. With none, the last comes back. */
export function setAside(scope: PageScope, ref: ElementRef | null): void {
  const notes = notesOf(recording(scope))
  notes.aside?.cancel()
  notes.aside = ref ? scope.element(ref).animate({ opacity: [0, 0] }, { duration: 0, fill: "both" }) : undefined
}
