import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording } from "../../page/recording.ts"

// Whether a page does anything about a key or a click.

const answersOf = perRecording(() => ({ events: [] as Array<Event>, changes: 0, isListening: false }))

export function expectAnswer(scope: PageScope): void {
  const state = recording(scope)
  const answers = Object.assign(answersOf(state), { events: [] as Array<Event>, changes: state.changes })
  if (answers.isListening) return
  answers.isListening = true
  const options = { capture: true, signal: state.ended.signal }
  for (const type of ["click", "keydown", "keypress", "keyup"])
    scope.window.addEventListener(type, (event) => answers.events.push(event), options)
}

/** Whether the page has changed since `expectAnswer`, taken a key, or turned one into a click. */
export function hasAnswered(scope: PageScope): boolean {
  const state = recording(scope)
  const { events, changes } = answersOf(state)
  return state.changes > changes || events.some(({ type, defaultPrevented }) => type === "click" || defaultPrevented)
}

/** The click itself does not count as an answer. */
export function click(scope: PageScope, ref: ElementRef): void {
  const state = recording(scope)
  const options = { bubbles: true, cancelable: true, composed: true }
  expectAnswer(scope)
  for (const type of ["mouseup", "click"]) scope.element(ref).dispatchEvent(new scope.window.MouseEvent(type, options))
  answersOf(state).events = []
}
