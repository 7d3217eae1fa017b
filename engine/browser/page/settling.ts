import { ANIMATION_HORIZON, endAnimationsIn } from "../../../schemas/animations.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { ask, type Answers } from "../tracker/protocol.ts"
import { isVisible, queryAll } from "../../../schemas/dom.ts"

/** The longest wait for a frame or an idle moment, in milliseconds. The browser withholds both from some frames. */
const PATIENCE = 120
/** Bounds one sweep of a page whose content grows as fast as it is scrolled. */
const MOST_SCROLLS = 60

function nextFrame({ window }: PageScope): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE)
    // Observers are told just after a frame, and schedulers such as React's work until the thread is idle.
    window.requestAnimationFrame(() => window.requestIdleCallback(() => resolve()))
  })
}

export const endAnimations = ({ document }: PageScope): boolean => endAnimationsIn(document)

function isAboutToRefresh({ window, document }: PageScope): boolean {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? ""
  return /^\s*0+\s*[;,]/.test(content) && window.performance.now() < ANIMATION_HORIZON
}

export interface Probe extends Readonly<Answers["status"]> {
  /** It has just done something that may set off more. */
  readonly stirred: boolean
}

const STILL: Answers["status"] = { busyFor: 0, scripted: false, hasTimers: false, awaitsLoad: false }

export async function probe(scope: PageScope, { waitForFrame }: { waitForFrame: boolean }): Promise<Probe> {
  const { window, document } = scope
  if (waitForFrame && ask(window, "status")?.scripted) await nextFrame(scope)
  // Layout is what asks for fonts and starts transitions.
  document.documentElement?.getBoundingClientRect()
  const stirred = endAnimations(scope)
  const status = ask(window, "status") ?? STILL
  return { ...status, stirred, busyFor: isAboutToRefresh(scope) ? PATIENCE : status.busyFor }
}

/** Scrolls past everything that the page watches. False if there was nothing left to scroll to. */
export async function sweep(scope: PageScope): Promise<boolean> {
  let scrolls = 0
  while (scrolls < MOST_SCROLLS && ask(scope.window, "scroll")) {
    scrolls++
    await nextFrame(scope)
  }
  return scrolls > 0
}

export function unscroll({ window }: PageScope): boolean {
  return ask(window, "unscroll") ?? false
}

const LOADING_SIGNS =
  "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow]), " +
  "[class*=spinner i], [class*=skeleton i], [class*=loader i], [class~=loading i], [id=loading i]"

/** Whether the page shows that it still lacks its content. It tells a stalled request from a long poll. */
export function looksUnfinished({ document }: PageScope): boolean {
  const text = document.body?.innerText.trim() ?? ""
  return (
    text === "" ||
    /^\s*(loading|please wait)\b.{0,30}$/im.test(text) ||
    queryAll(document, LOADING_SIGNS).some(isVisible)
  )
}
