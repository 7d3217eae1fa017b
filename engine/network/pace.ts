import { waitAskedBy } from "../../schemas/retry-after.ts"

/** How fast the site is asked for pages. */
export interface Pace {
  /** Resolves when the next page may be asked for. Turns are given in order. */
  readonly turn: (signal: AbortSignal) => Promise<void>
  /** The lowest holds. */
  readonly limit: (perSecond: number) => void
  /**
   * After a 429 or 503: makes every turn wait for `Retry-After`, or else by `attempt`, which counts from 0.
   * Holds nothing, and gives false, when the site asks for more than five minutes.
   */
  readonly hold: (retryAfter: string | undefined, attempt: number) => boolean
}

/** The pace of a run's other processes. Times are in milliseconds. */
export interface SharedPace {
  /** Resolves when none of them is held, and none has had a turn within `gap`. */
  readonly turn: (gap: number, signal: AbortSignal) => Promise<void>
  readonly hold: (wait: number) => void
}

const LONGEST_HOLD_MS = 5 * 60_000
const LONGEST_BACK_OFF_MS = 30_000
const WORTH_A_NOTICE_MS = 5000

export function makePace(onNotice: (message: string) => void, shared?: SharedPace): Pace {
  const waiting = new Set<() => void>()
  let gap = 0
  let lastTurn = -Infinity
  let heldUntil = -Infinity
  let timer: NodeJS.Timeout | undefined

  // A limit or a hold only ever makes the wait longer, so a timer that is already set just finds more to wait for.
  function giveTurns(): void {
    clearTimeout(timer)
    for (const proceed of waiting) {
      const now = performance.now()
      const wait = Math.max(heldUntil, lastTurn + gap) - now
      if (wait > 0) {
        timer = setTimeout(giveTurns, Math.min(wait, LONGEST_HOLD_MS))
        return
      }
      lastTurn = now
      waiting.delete(proceed)
      proceed()
    }
  }

  function turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted()
      const proceed = (): void => {
        signal.removeEventListener("abort", leave)
        resolve()
      }
      const leave = (): void => {
        waiting.delete(proceed)
        giveTurns()
        reject(signal.reason)
      }
      signal.addEventListener("abort", leave, { once: true })
      waiting.add(proceed)
      giveTurns()
    })
  }

  function limit(perSecond: number): void {
    if (perSecond > 0) gap = Math.max(gap, 1000 / perSecond)
  }

  function hold(retryAfter: string | undefined, attempt: number): boolean {
    const wait = waitAskedBy(retryAfter) ?? backOff(attempt)
    if (wait > LONGEST_HOLD_MS) return false
    const now = performance.now()
    // Pages in flight are refused together, and one notice does for them all.
    const added = now + wait - Math.max(heldUntil, now)
    if (Math.round(added) >= WORTH_A_NOTICE_MS) {
      onNotice(`The site asked for fewer requests: waiting ${Math.ceil(wait / 1000)} s.`)
    }
    heldUntil = Math.max(heldUntil, now + wait)
    shared?.hold(wait)
    return true
  }

  async function turnAmongAll(signal: AbortSignal): Promise<void> {
    await turn(signal)
    await shared?.turn(gap, signal)
  }

  return { turn: shared ? turnAmongAll : turn, limit, hold }
}

/** Whether a status asks the client to slow down. */
export function asksToWait(status: number): boolean {
  return status === 429 || status === 503
}

function backOff(attempt: number): number {
  return Math.min(1000 * 2 ** attempt, LONGEST_BACK_OFF_MS)
}
