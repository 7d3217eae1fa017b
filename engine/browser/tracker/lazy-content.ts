import { spy } from "./natives.ts"

// Scrolls to the places that the page watches, and nowhere if it watches none.

/** A scroll listener does not say where it looks, so its scroller is stepped through, in at most this many stops. */
const MOST_STOPS = 16
const INSTANT = { behavior: "instant" } as const

const { Map, Set } = globalThis
const observed = new Set<Element>()
const listened = new Set<EventTarget>()
/** What has been in view, with the scroll height at which it was: a list that has grown is gone through again. */
const seen = new Map<Element, number>()
const reached = new Map<Element, number>()
const startingPoints = new Map<Element, { top: number; left: number }>()

export function trackLazyContent(): void {
  spy(IntersectionObserver.prototype, "observe", ([target]) => observed.add(target as Element))
}

export function noteScrollListener(target: EventTarget): void {
  listened.add(target)
}

const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host

function rememberScrollers(element: Element): void {
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    if (!startingPoints.has(at)) startingPoints.set(at, { top: at.scrollTop, left: at.scrollLeft })
  }
}

/** The content height around an element: that of the nearest thing that scrolls. */
function extentAround(element: Element): number {
  let at = parentOf(element)
  while (at && at.scrollHeight <= at.clientHeight) at = parentOf(at)
  return at?.scrollHeight ?? 0
}

function scrollToObserved(): boolean {
  let next: Element | undefined
  observed.forEach((target) => {
    if (next || !target.isConnected || target.getClientRects().length === 0) return
    const extent = extentAround(target)
    if (seen.get(target) === extent) return
    seen.set(target, extent)
    rememberScrollers(target)
    const before = target.getBoundingClientRect()
    // Centred, unless it is well in view already: an observer may ask for a margin or a threshold.
    const inView = before.top >= 0 && before.bottom <= innerHeight * 0.8
    target.scrollIntoView({ ...INSTANT, block: inView ? "nearest" : "center", inline: "nearest" })
    const after = target.getBoundingClientRect()
    if (after.top !== before.top || after.left !== before.left) next = target
  })
  return next !== undefined
}

function stepThrough(scroller: Element): boolean {
  const end = scroller.scrollHeight - scroller.clientHeight
  const from = reached.get(scroller) ?? 0
  if (from >= end) return false
  const stride = end / MOST_STOPS > scroller.clientHeight ? end / MOST_STOPS : scroller.clientHeight || end
  const top = from + stride < end ? from + stride : end
  rememberScrollers(scroller)
  reached.set(scroller, top)
  scroller.scrollTo({ ...INSTANT, top })
  return true
}

function scrollListened(): boolean {
  if (window.onscroll ?? document.onscroll) listened.add(window)
  document.querySelectorAll("[onscroll]").forEach((element) => listened.add(element))
  let moved = false
  listened.forEach((target) => {
    const scroller = target === window || target === document ? document.scrollingElement : (target as Element)
    moved ||= scroller?.nodeType === 1 && scroller.isConnected && stepThrough(scroller)
  })
  return moved
}

export const scrollOn = (): boolean => scrollToObserved() || scrollListened()

export function scrollBack(): boolean {
  const moved = startingPoints.size > 0
  startingPoints.forEach((position, element) => element.scrollTo({ ...INSTANT, ...position }))
  startingPoints.clear()
  return moved
}
