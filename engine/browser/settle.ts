import type { PageScript } from "../../schemas/frame.ts"
import type { FrameDocument } from "./documents.ts"
import settlingSource from "./page/settling.ts?script"
import type * as Settling from "./page/settling.ts"
import type { Tab } from "./tab.ts"

const settling: PageScript<typeof Settling> = { source: settlingSource }

/** An endless list is sampled: it is scrolled to its end this many times. */
const MOST_SWEEPS = 3
/** How long a navigation that the page has asked for may take to show as a request, in milliseconds. */
const DEPARTURE = 500
/** A script's work may be one step from showing when it is first looked at. */
const QUIET_PROBES = 2
/** Past this, ending an animation evidently starts the next one. */
const MOST_STIRS = 10

/** In milliseconds. Not all that a page does wakes the wait. */
const LONGEST_NAP = 250
/** A page that is still loading has its DOM measured this often, in milliseconds, since it may grow without end. */
const MEASURE_INTERVAL = 1000

/** A frame may go away in the middle of a call. Its successor gets a turn of its own. */
async function inEachFrame<A>(tab: Tab, act: (frame: FrameDocument) => Promise<A>): Promise<Array<A>> {
  const outcomes = await Promise.allSettled(tab.documents.all.map(act))
  return outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []))
}

/** One wait for the page in a tab to come to rest. It is driven by what the page does, and never by a fixed pause. */
class Settlement {
  readonly #tab: Tab
  readonly #signal: AbortSignal
  readonly #budget: number
  #deadline = Infinity
  #stirs = 0
  #measuredAt = performance.now()
  isScripted = false
  /** Whether the page has a timer, or a request, that was not thought worth waiting for. */
  isExpecting = false

  constructor(tab: Tab, budget: number, signal: AbortSignal) {
    this.#tab = tab
    this.#budget = budget
    this.#signal = signal
  }

  get timeLeft(): number {
    return this.#deadline - performance.now()
  }

  /** How long to wait before looking again; 0 if the page was at rest. */
  async #probe(): Promise<number> {
    const tab = this.#tab
    const { activity } = tab.traffic
    const { top } = tab.documents
    const first = await top.call(settling, "probe", { waitForFrame: true }).catch(() => undefined)
    // Frames share the top document's thread, so its wait serves them too.
    const probes = await inEachFrame(tab, async (frame) =>
      frame === top ? first : frame.call(settling, "probe", { waitForFrame: first?.scripted === false }),
    )
    this.isScripted = probes.some((probe) => probe?.scripted)
    this.isExpecting = first?.hasTimers === true || tab.traffic.isPolling
    const busyFor = Math.max(...probes.map((probe) => probe?.busyFor ?? 0))
    if (busyFor > 0) return busyFor
    if (first?.awaitsLoad && !tab.isLoaded && !this.#awaitsOnlyEndless()) return this.timeLeft
    const wasStirred = probes.some((probe) => probe?.stirred) && this.#stirs++ < MOST_STIRS
    return !first || wasStirred || top !== tab.documents.top || activity !== tab.traffic.activity ? 1 : 0
  }

  #awaitsOnlyEndless(): boolean {
    const { traffic } = this.#tab
    return traffic.unanswered.length > 0 && traffic.unanswered.every((request) => traffic.isEndless(request))
  }

  /** True once the page is at rest; false if the time is up or the page has been kept from leaving. */
  async rest(): Promise<boolean> {
    const tab = this.#tab
    let quiet = 0
    while (quiet < (this.isScripted ? QUIET_PROBES : 1)) {
      this.#signal.throwIfAborted()
      if (tab.hasCrashed || tab.isClosed) throw new Error("the tab is gone")
      if (tab.refused) return false
      if (performance.now() - this.#measuredAt > MEASURE_INTERVAL && !tab.traffic.isNavigating(tab.documents.top.id)) {
        await tab.refuseExcess()
        this.#measuredAt = performance.now()
      }
      // The budget is for what follows parsing. A page that is never parsed meets the view's deadline.
      if (!tab.isParsed || tab.traffic.isNavigating(tab.documents.top.id)) {
        quiet = 0
        await tab.nextChange(1000)
        continue
      }
      this.#deadline = Math.min(this.#deadline, performance.now() + this.#budget)
      if (this.timeLeft <= 0) return false
      const wait =
        Math.max(tab.traffic.busyFor(), tab.leftAt + DEPARTURE - performance.now(), 0) || (await this.#probe())
      quiet = wait > 0 ? 0 : quiet + 1
      if (wait > 0) await tab.nextChange(Math.min(wait, this.timeLeft, LONGEST_NAP))
    }
    return true
  }
}

export interface Settled {
  /** False if the page was still busy when the time was up. */
  readonly isAtRest: boolean
  /** It was still loading something, and shows it. */
  readonly looksUnfinished: boolean
}

export interface SettleOptions {
  /** In milliseconds. */
  readonly budget: number
  /** Whether to scroll for lazy content. Scrolling would close a menu that an action has opened. */
  readonly scroll: boolean
  readonly signal: AbortSignal
}

export async function settle(tab: Tab, { budget, scroll, signal }: SettleOptions): Promise<Settled> {
  const settlement = new Settlement(tab, budget, signal)
  const inAny = async (name: "sweep" | "unscroll"): Promise<boolean> =>
    (await inEachFrame(tab, (frame) => frame.call(settling, name))).includes(true)

  let isAtRest = await settlement.rest()
  if (tab.refused) return { isAtRest, looksUnfinished: false }
  const showsLoading = (): Promise<boolean> => tab.documents.top.call(settling, "looksUnfinished")
  // A poll or a distant timer is not waited for, unless the page says that it is waiting itself.
  while (isAtRest && settlement.isExpecting && settlement.timeLeft > LONGEST_NAP && (await showsLoading())) {
    await tab.nextChange(LONGEST_NAP)
    isAtRest = await settlement.rest()
  }
  if (scroll && (settlement.isScripted || !isAtRest)) {
    // A long poll may have used up the budget, and lazy content is still owed its turn.
    const scrolling = isAtRest ? settlement : new Settlement(tab, budget / 4, signal)
    for (let sweeps = 0; sweeps < MOST_SWEEPS && (await inAny("sweep")); sweeps++) isAtRest = await scrolling.rest()
    if (await inAny("unscroll")) isAtRest = await scrolling.rest()
  }
  // Before the markup is fetched into this process.
  await tab.refuseExcess()
  const revealed = await Promise.all(tab.documents.all.map((frame) => tab.documents.revealClosedRoots(frame)))
  if (!isAtRest || revealed.includes(true)) await inEachFrame(tab, (frame) => frame.call(settling, "endAnimations"))
  const isWaiting = !isAtRest || tab.traffic.unanswered.some((request) => tab.traffic.isData(request))
  return { isAtRest, looksUnfinished: isWaiting && (await showsLoading()) }
}
