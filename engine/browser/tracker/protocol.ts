import type { NewTimer } from "../../../schemas/frame.ts"

// The tracker lives among the page's own scripts; the engine lives in an isolated world. The two share only the DOM,
// so they talk by synchronous events whose detail is a string.

export const QUESTION = "curbcut:question"
export const ANSWER = "curbcut:answer"
/** Its target is an element that handles the gesture in its detail. */
export const HANDLES = "curbcut:handles"

export type Gesture = "click" | "hover" | "key" | "focus"

export interface Answers {
  /** Asked of the window. */
  status: {
    /** Milliseconds until what the page has scheduled is done. Zero if nothing is worth waiting for. */
    readonly busyFor: number
    readonly scripted: boolean
    readonly hasTimers: boolean
    readonly awaitsLoad: boolean
  }
  /** Asked of the window: scroll to the next place that the page watches. False when there is none. */
  scroll: boolean
  /** Asked of the window: scroll everything back. */
  unscroll: boolean
  /** Asked of the window: send no more writes. */
  hold: true
  /** Asked of the window: likewise, but forms are left to the browser's interception. */
  holdButForms: true
  /** Asked of the window: send writes again. */
  release: true
  /** Asked of the window: the timers that have been set since it was last asked. */
  newTimers: Array<NewTimer>
  /** Asked of the window: what has been held back since. */
  held: { writes: Array<{ what: string; isOneWay?: boolean }>; navigation?: string }
  /** Asked of the window: send `HANDLES` to each element that has a handler. */
  handlers: true
  /** Asked of the window: the pause of a timer that keeps changing text, if there is one. */
  textPeriod: number | null
  /** Asked of the window: whether a script may have changed the rules of a stylesheet, or set a custom state. */
  scriptsStyles: boolean
  /** Asked of a custom element. */
  internals: Record<string, string>
}

/** Undefined if nobody answers: scripts are off in the frame, or `document.open` removed the listener. */
export function ask<Name extends keyof Answers>(target: EventTarget, question: Name): Answers[Name] | undefined {
  let answer: Answers[Name] | undefined
  const listen = (event: Event): void => {
    answer = JSON.parse((event as CustomEvent<string>).detail) as Answers[Name]
  }
  target.addEventListener(ANSWER, listen)
  target.dispatchEvent(new CustomEvent(QUESTION, { detail: question }))
  target.removeEventListener(ANSWER, listen)
  return answer
}
