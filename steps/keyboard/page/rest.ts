import { rootOf } from "../../../schemas/dom.ts"
import type { NewTimer, PageScope } from "../../../schemas/frame.ts"
import { perRecording, recording, type Recording } from "./recording.ts"
import { activeIn } from "./stops.ts"

// Waits for what a key has set off, and no longer.

/** In milliseconds: https://www.w3.org/WAI/standards-guidelines/act/rules/oj04fd/proposed/#focused */
const REACTION = 1000
/** The browser withholds frames and timers from some documents. */
const PATIENCE = 250
/** A kind of timer that has run this often and left focus alone is an idle clock or the like, and is not waited for. */
const TRIES = 3

const timersOf = perRecording(() => ({ due: [] as Array<NewTimer>, harmless: new Map<number, number>() }))

export function isWaiting(state: Recording, isPatient = false): boolean {
  const { due, harmless } = timersOf(state)
  due.push(...state.scope.newTimers().filter(({ kind }) => isPatient || (harmless.get(kind) ?? 0) < TRIES))
  return due.length > 0
}

/** Transitions go to their end, and a pulse is held at its height. */
export function stillAnimations({ document }: PageScope, active: Element | undefined): void {
  for (const root of new Set([document, active ? rootOf(active) : document, active?.shadowRoot ?? document])) {
    for (const animation of root.getAnimations()) {
      if (animation.playState !== "running" || animation.timeline !== document.timeline) continue
      const { endTime, duration } = animation.effect?.getComputedTiming() ?? {}
      if (endTime !== Infinity && animation.playbackRate !== 0) animation.finish()
      else {
        animation.pause()
        animation.currentTime = Number(duration) / 2
      }
    }
  }
}

export function nextFrame({ window }: PageScope): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE)
    window.requestAnimationFrame(() => resolve())
  })
}

function sleep({ window }: PageScope, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    // The page's own clock runs its timers in order, however busy the machine is.
    window.setTimeout(resolve, milliseconds)
    setTimeout(resolve, milliseconds + REACTION)
  })
}

/** `isPatient` waits for every timer, as it must before anything is called a fault. */
export async function rest(scope: PageScope, isPatient: boolean): Promise<void> {
  const state = recording(scope)
  const { due, harmless } = timersOf(state)
  for (let waited = 0; isWaiting(state, isPatient) && waited < REACTION;) {
    const timers = due.splice(0)
    const before = activeIn(scope.document)
    const longest = Math.max(1, ...timers.map(({ dueIn }) => Math.ceil(dueIn) + 1))
    await sleep(scope, longest)
    await nextFrame(scope)
    waited += Math.max(longest, REACTION / 8)
    // The timer may have run before the wait began.
    const hasMoved = activeIn(scope.document) !== before || state.touched.length > 1 || state.hasLeftWindow
    const step = hasMoved ? -Infinity : 1
    for (const { kind } of timers) harmless.set(kind, (harmless.get(kind) ?? 0) + step)
  }
  due.length = 0
  stillAnimations(scope, activeIn(scope.document))
}
