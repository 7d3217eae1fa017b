import type { NewTimer } from "../../../schemas/frame.ts"
import { intercept, listen, now, spy } from "./natives.ts"

// Which of the page's timers are worth waiting for. All times are in milliseconds.

/** A timer set further ahead than this is a session's expiry or a reminder, not a part of loading. */
const HORIZON = 5000
/**
 * A callback that comes again may be a sequence with an end, such as a countdown or the questions after a job. It is
 * taken for one this long, if its pauses are as long as `delay`, or else for this many runs.
 */
const SEQUENCE = { span: 3000, delay: 100, runs: 3 }
/** Past that it is polling, unless it keeps changing the page, as an animation or a list filling up does. */
const REPEATING = { idle: 1200, idleFrames: 100, changing: 4000 }
/** The first tick of a declared loop is waited for, if it comes this soon. */
const FIRST_TICK = 2000
/** A callback that has rested this long starts a new streak. */
const REST = 1000
/** A pause this long, begun this soon after a key or a click, is a debounce: it too starts a new streak. */
const DEBOUNCE = { delay: 100, after: 100 }

/** The runs of one callback in a row. Callbacks are told apart by their source, since closures are made anew. */
interface Streak {
  readonly kind: number
  began: number
  runs: number
  lastDue: number
  /** It schedules itself, or is an interval. */
  readonly loops: boolean
  /** It is an interval that never clears itself. */
  readonly isEndless: boolean
  /** Text has changed right after one of its runs. */
  changesText?: boolean
}

interface Timer {
  readonly streak: Streak
  readonly delay: number
  readonly isFrame: boolean
  due: number
  isTold?: boolean
}

const { apply } = Reflect
// oxlint-disable-next-line typescript/unbound-method -- called through `apply`
const { toString } = Function.prototype
// oxlint-disable-next-line no-eval -- for the page's own timers, in its own world and under its own policy
const evaluate = globalThis.eval
const streaks = new Map<string, Streak>()
const pending = new Map<string, Timer>()
let lastInput = -Infinity
let lastRun: Streak | undefined

function streakOf(callback: (() => unknown) | string, delay: number, isInterval: boolean): Streak {
  const source = typeof callback === "string" ? callback : apply(toString, callback, [])
  const key = `${delay} ${source}`
  const known = streaks.get(key)
  const isDebounce = delay >= DEBOUNCE.delay && now() - lastInput < DEBOUNCE.after
  if (known && now() - known.lastDue < REST && (known.loops || !isDebounce)) return known
  const loops = isInterval || (typeof callback !== "string" && source.includes(`setTimeout(${callback.name},`))
  const isEndless = isInterval && !source.includes("clearInterval")
  const streak = { kind: known?.kind ?? streaks.size, began: now(), runs: 0, lastDue: now() + delay, loops, isEndless }
  streaks.set(key, streak)
  return streak
}

type Scheduler = "setTimeout" | "setInterval" | "requestAnimationFrame" | "requestIdleCallback"

function track(scheduler: Scheduler, family: "timer" | "frame" | "idle"): void {
  const isInterval = scheduler === "setInterval"
  intercept(window, scheduler, (call, parameters) => {
    const [callback, wait] = parameters
    const isCode = typeof callback === "string" && family === "timer"
    if (typeof callback !== "function" && !isCode) return call(parameters)
    const delay = family === "timer" ? +(wait as number) || 0 : 16
    const streak = streakOf(callback as (() => unknown) | string, delay, isInterval)
    const timer: Timer = { streak, delay, isFrame: family !== "timer", due: now() + delay }
    parameters[0] = function (this: unknown, ...given: Array<unknown>): unknown {
      streak.runs++
      lastRun = streak
      streak.lastDue = now()
      if (isInterval) timer.due = now() + delay
      else pending.delete(family + String(id))
      return typeof callback === "string" ? evaluate(callback) : apply(callback as () => unknown, this, given)
    }
    const id = call(parameters)
    pending.set(family + String(id), timer)
    return id
  })
}

export function trackTimers(): void {
  for (const type of ["keydown", "pointerup"]) listen(window, type, () => (lastInput = now()))
  track("setTimeout", "timer")
  track("setInterval", "timer")
  track("requestAnimationFrame", "frame")
  track("requestIdleCallback", "idle")
  spy(window, "clearTimeout", ([id]) => pending.delete(`timer${String(id)}`))
  spy(window, "clearInterval", ([id]) => pending.delete(`timer${String(id)}`))
  spy(window, "cancelAnimationFrame", ([id]) => pending.delete(`frame${String(id)}`))
  // A delayed task is waited for as a timer of the same delay is.
  const { scheduler, setTimeout: later } = window as unknown as {
    scheduler?: { postTask: unknown }
    setTimeout: Window["setTimeout"]
  }
  if (scheduler)
    spy(scheduler, "postTask", ([, options]) => later(() => {}, (options as { delay?: number } | undefined)?.delay))
  spy(window, "cancelIdleCallback", ([id]) => pending.delete(`idle${String(id)}`))
}

function isAwaited({ streak, delay, due, isFrame }: Timer, lastChange: number): boolean {
  // The browser withholds frames from a hidden or distant iframe.
  if (isFrame && now() - due > REPEATING.idle) return false
  if (streak.runs === 0) return delay <= (streak.loops ? FIRST_TICK : HORIZON)
  const age = due - streak.began
  const mayEnd = delay >= SEQUENCE.delay ? !streak.isEndless : !streak.loops && streak.runs < SEQUENCE.runs
  if (mayEnd && age <= SEQUENCE.span) return true
  if (age <= (isFrame ? REPEATING.idleFrames : REPEATING.idle)) return true
  return age <= REPEATING.changing && streak.lastDue - lastChange <= delay + 50
}

/** The time until the next timer that is worth waiting for, at least 1; or 0 if there is none. */
export function nextTimerIn(lastChange: number): number {
  let soonest = Infinity
  pending.forEach((timer) => {
    if (timer.due < soonest && isAwaited(timer, lastChange)) soonest = timer.due
  })
  if (soonest === Infinity) return 0
  return soonest - now() > 1 ? soonest - now() : 1
}

/** https://www.w3.org/WAI/standards-guidelines/act/rules/oj04fd/proposed/#focused gives a script this long. */
const REACTION = 1000

export function newTimers(): Array<NewTimer> {
  const found: Array<NewTimer> = []
  pending.forEach((timer) => {
    const { streak, delay, due, isTold } = timer
    if (!isTold && !streak.loops && delay <= REACTION) found.push({ kind: streak.kind, dueIn: due - now() })
    timer.isTold = true
  })
  return found
}

/** Mutation observers are told as soon as the callback that made a change returns, in milliseconds. */
const AFTERMATH = 100

export function noteTextChange(): void {
  if (lastRun && now() - lastRun.lastDue < AFTERMATH) lastRun.changesText = true
}

/** The longest pause of a timer that has changed text and is set again. Slower ones may not have had a turn yet. */
export function textPeriod(): number | null {
  let longest: number | null = null
  pending.forEach(({ streak, delay }) => {
    if (streak.changesText && delay <= FIRST_TICK && delay >= (longest ?? 0)) longest = delay
  })
  return longest
}

export const hasSetTimers = (): boolean => streaks.size > 0

export function hasPendingTimers(): boolean {
  let found = false
  pending.forEach(({ isFrame }) => (found ||= !isFrame))
  return found
}
