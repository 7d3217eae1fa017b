import { awaitsChannel, trackChannels } from "./channels.ts"
import { noteHandler, pointOutHandlers } from "./handlers.ts"
import { heldSoFar, hold, holdButForms, prepareToHold, release } from "./holding.ts"
import { noteScrollListener, scrollBack, scrollOn, trackLazyContent } from "./lazy-content.ts"
import { answer, listen, now, spy } from "./natives.ts"
import { scriptsStyles, trackStyles } from "./styles.ts"
import {
  hasPendingTimers,
  hasSetTimers,
  newTimers,
  nextTimerIn,
  noteTextChange,
  textPeriod,
  trackTimers,
} from "./timers.ts"

// Runs in every frame before the page's first script, and learns what the page still means to do. It is the only code
// of Curbcut's that a page can reach, and it decides no finding.

const CHANNEL_POLL = 25
const { MutationObserver } = globalThis
let lastChange = -Infinity
let hasListeners = false
let hasLoadListener = false

/** Text alone does not count, so that a clock is not waited for. */
function changesLayout({ type, addedNodes }: MutationRecord): boolean {
  for (let index = 0; index < addedNodes.length; index++) if (addedNodes[index]?.nodeType === 1) return true
  return type === "attributes"
}

const changesText = ({ type, addedNodes, removedNodes }: MutationRecord): boolean =>
  type === "characterData" || (addedNodes.length > 0 && removedNodes.length > 0)

function watchChanges(): void {
  new MutationObserver((records) => {
    if (records.some(changesLayout)) lastChange = now()
    if (records.some(changesText)) noteTextChange()
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["style", "class", "hidden"],
  })
}

function describeInternals(internals: ElementInternals, element: Element): Record<string, string> {
  const properties: Record<string, string> = {}
  if ((element.constructor as { formAssociated?: boolean }).formAssociated) properties["formAssociated"] = "true"
  for (const name in internals) {
    const value = name === "role" || name.startsWith("aria") ? internals[name as keyof ARIAMixin] : undefined
    if (typeof value === "string") properties[name] = value
  }
  return properties
}

function attend(): void {
  answer(window, {
    status: () => ({
      busyFor: awaitsChannel() ? CHANNEL_POLL : nextTimerIn(lastChange),
      scripted: hasListeners || hasSetTimers() || document.scripts.length > 0,
      hasTimers: hasPendingTimers(),
      awaitsLoad: document.readyState !== "complete" && (hasLoadListener || window.onload !== null),
    }),
    scroll: scrollOn,
    unscroll: scrollBack,
    hold,
    holdButForms,
    release,
    newTimers,
    textPeriod,
    scriptsStyles,
    held: heldSoFar,
    handlers: pointOutHandlers,
  })
}

trackTimers()
trackChannels()
trackLazyContent()
trackStyles()
prepareToHold()
attend()
listen(document, "DOMContentLoaded", watchChanges)
// `document.open` removes every listener of the window.
spy(Document.prototype, "open", (_, opened) => opened === document && attend())

spy(EventTarget.prototype, "addEventListener", ([type], self) => {
  const target = (self ?? window) as EventTarget
  hasListeners = true
  noteHandler(target, type)
  if (type === "scroll") noteScrollListener(target)
  if (type === "load" && target === window) hasLoadListener = true
})
spy(HTMLElement.prototype, "attachInternals", (_, self, internals) => {
  const element = self as Element
  answer(element, { internals: () => describeInternals(internals as ElementInternals, element) })
})
