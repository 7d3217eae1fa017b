import { boxOf, matches } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Box } from "../../../schemas/results.ts"
import { noteIndicator } from "../rules/focus-visible/applies.ts"
import { coverOf, suspectCover, type Cover } from "../rules/focus-obscured/applies.ts"
import { perRecording, recording, type Departure, type Recording } from "./recording.ts"
import { isWaiting, nextFrame, rest, stillAnimations } from "./rest.ts"
import { revealedBy, revealedKindOf, revealedKinds } from "./revealed.ts"
import { activeIn, FRAME } from "./stops.ts"

// Keys come in bursts, with no round trip between them. Each press first notes where the last one led. If that needs a
// closer look, the rest of the burst is swallowed, and focus stays where it is.

/** Where a press has left focus. */
export interface Landing {
  /** Absent if no element has focus. */
  readonly element?: ElementRef
  /** Focus has gone to the browser's own controls. */
  readonly isOutside?: boolean
  readonly isFrame?: boolean
  /** How many presses it may take to leave the element. */
  readonly parts?: number
  readonly box?: Box
  /** The elements that got focus on the way, and did not keep it. */
  readonly passed?: ReadonlyArray<ElementRef>
  readonly departure?: Departure
  readonly cover?: Cover
  readonly revealed?: ReadonlyArray<ElementRef>
}

export interface Burst {
  readonly isBackward: boolean
  /** Look for what covers each stop, and for what it reveals. */
  readonly watches: boolean
  readonly most: number
}

export interface Heard {
  /** All stops but the last, which `look` gives. */
  readonly stops: ReadonlyArray<ElementRef>
  /** The presses that reached the recorder before any script had acted on them. */
  readonly presses: number
  readonly hasStopped: boolean
}

const burstOf = perRecording(() => ({
  stops: [] as Array<ElementRef>,
  presses: 0,
  hasStopped: false,
  listening: undefined as AbortController | undefined,
}))

/** The browser's own widgets have stops within them that no script can see. */
function partsOf(element: Element): number {
  if (matches(element, `${FRAME}, canvas, [aria-activedescendant], [role=application]`)) return 100
  return matches(element, "audio, video, [type^=date], [type=time], [type=month], [type=week]") ? 16 : 2
}

function moveOn(state: Recording, active: Element | undefined): void {
  state.previous = active
  state.touched = []
  state.hasLeftWindow = false
  state.departure = undefined
  state.changed.clear()
}

function isPlain(state: Recording, active: Element, watches: boolean): boolean {
  const { touched, previous, hasLeftWindow, departure } = state
  if (active === previous || touched.length > 1 || hasLeftWindow || departure || matches(active, FRAME)) return false
  if (isWaiting(state)) return false
  stillAnimations(state.scope, active)
  return !watches || (!suspectCover(state, active) && revealedBy(state, active).length === 0)
}

/** Keys that go to a frame are not heard here, so a burst must end before it could get there. */
function roomBeforeFrame({ scope, scene }: Recording, isBackward: boolean): number {
  const order = isBackward ? scene.candidates.toReversed() : scene.candidates
  if (scope.window.length === 0 && !order.some((each) => matches(each, FRAME))) return Infinity
  const active = activeIn(scope.document)
  const at = active ? order.indexOf(active) : -1
  const isSimple = (each: Element): boolean =>
    each.getRootNode() === scope.document && !matches(each, "[tabindex]:not([tabindex='0']), [type=radio]")
  if (at === -1 || !order.filter((each) => matches(each, `${FRAME}, [tabindex]`)).every(isSimple)) return 1
  const room = order.slice(at + 1).findIndex((each) => matches(each, FRAME) || !isSimple(each))
  return room === -1 ? Infinity : Math.max(1, room)
}

/** Gives the number of presses that the burst may have. */
export function expectBurst(scope: PageScope, { isBackward, watches, most }: Burst): number {
  const state = recording(scope)
  const burst = Object.assign(burstOf(state), { stops: [] as Array<ElementRef>, presses: 0, hasStopped: false })
  burst.listening = new AbortController()
  function onKey(event: KeyboardEvent): void {
    if (!event.isTrusted) return
    const isFirst = burst.presses === 0
    if (!event.defaultPrevented) burst.presses++
    if (isFirst) return
    const active = activeIn(scope.document)
    burst.hasStopped ||= !active || !isPlain(state, active, watches)
    if (burst.hasStopped || !active) {
      event.preventDefault()
      return event.stopImmediatePropagation()
    }
    noteIndicator(state, active)
    burst.stops.push(scope.ref(active))
    moveOn(state, active)
  }
  const signal = AbortSignal.any([burst.listening.signal, state.ended.signal])
  scope.window.addEventListener("keydown", onKey, { capture: true, signal })
  return Math.min(most, roomBeforeFrame(state, isBackward))
}

export function endBurst(scope: PageScope): Heard {
  const { stops, presses, hasStopped, listening } = burstOf(recording(scope))
  listening?.abort()
  return { stops, presses, hasStopped }
}

function isOutside(
  { scope, scene, previous, touched, hasLeftWindow }: Recording,
  active: Element | undefined,
): boolean {
  const hasLeft = hasLeftWindow || !scope.document.hasFocus()
  // Focus is also lost with an element that a script hides, and Tab then goes on from there.
  const isAtEnd = previous === scene.candidates[0] || previous === scene.candidates.at(-1)
  if (!active) return hasLeft || (touched.length === 0 && isAtEnd)
  if (matches(active, FRAME) || (previous && matches(previous, FRAME))) return false
  // A script that moves focus within a page that has been left does not bring the user back. An element that takes
  // focus back whenever it loses it has not let go.
  return previous !== undefined && active !== previous && hasLeft
}

export interface Looking {
  readonly watches?: boolean
  readonly isPatient?: boolean
  /** A key that could leave the page has been pressed. */
  readonly mayLeave?: boolean
}

/** Where focus is, once the page has had its say. */
export async function look(scope: PageScope, { watches, isPatient = false, mayLeave }: Looking): Promise<Landing> {
  const state = recording(scope)
  await rest(scope, isPatient)
  const early = activeIn(scope.document)
  // A bar may move out of the way once the page has heard of the scroll.
  if (watches && early && suspectCover(state, early)) {
    await nextFrame(scope)
    await rest(scope, true)
  }
  const active = activeIn(scope.document)
  const passed = [...new Set(state.touched)].filter((each) => each !== active).map(scope.ref)
  const common = { passed, departure: state.departure, isOutside: mayLeave && isOutside(state, active) }
  const revealed = watches && active ? revealedBy(state, active) : []
  moveOn(state, active)
  if (!active || common.isOutside) return common
  for (const element of revealed) revealedKinds(state).add(revealedKindOf(element))
  noteIndicator(state, active)
  const { x, y, width, height } = boxOf(active)
  const isFrame = matches(active, FRAME)
  return {
    ...common,
    element: scope.ref(active),
    isFrame,
    parts: partsOf(active),
    box: isFrame ? { x: x + active.clientLeft, y: y + active.clientTop, width, height } : { x, y, width, height },
    cover: watches && suspectCover(state, active) ? coverOf(state, active) : undefined,
    revealed: revealed.map(scope.ref),
  }
}

/** Gives an element focus, or with none takes focus away. `isQuiet` keeps the one that has it from holding on. */
export function moveFocus(scope: PageScope, { to, isQuiet }: { to?: ElementRef; isQuiet: boolean }): void {
  const state = recording(scope)
  moveOn(state, undefined)
  state.isQuiet = isQuiet
  if (to) (scope.element(to) as HTMLElement).focus({ focusVisible: true })
  else (activeIn(scope.document) as HTMLElement | undefined)?.blur()
  state.isQuiet = false
}
