import { focusedIn } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"

// Where a visitor is in a page, for as long as a check moves the focus about.

export interface Place {
  readonly focus: ElementRef | undefined
  readonly left: number
  readonly top: number
}

function focusOf(document: Document): HTMLElement | undefined {
  const focus = focusedIn(document)
  return focus && focus !== document.body ? (focus as HTMLElement) : undefined
}

export function placeOf({ window, document, ref }: PageScope): Place {
  const focus = focusOf(document)
  return { focus: focus && ref(focus), left: window.scrollX, top: window.scrollY }
}

/** Tab goes on from the element that last had the focus, and nothing but focusing another moves that point. */
function startTabbingAt(start: HTMLElement): void {
  const isLent = !start.hasAttribute("tabindex")
  if (isLent) start.tabIndex = -1
  start.focus({ preventScroll: true })
  start.blur()
  if (isLent) start.removeAttribute("tabindex")
}

export function returnTo({ window, document, element }: PageScope, { focus, left, top }: Place): void {
  if (focus) (element(focus) as HTMLElement).focus({ preventScroll: true })
  else startTabbingAt(document.querySelector<HTMLElement>(":target") ?? document.body)
  window.scrollTo({ left, top, behavior: "instant" })
}
