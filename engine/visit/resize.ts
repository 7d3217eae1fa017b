import type { PageScope } from "../../schemas/frame.ts"
import type { Size } from "../../schemas/pixels.ts"
import type { Tab } from "../browser/tab.ts"
import { emulateScreen } from "./picture.ts"

/** Runs in the page. Waits while it answers a new size, which scripts mostly do after a pause of their own. */
async function hearOut({ window, newTimers }: PageScope): Promise<void> {
  const MOST_ROUNDS = 3
  // In milliseconds, for where the browser withholds frames.
  const PATIENCE = 250
  for (let round = 0; ; round++) {
    // `resize` is fired as a frame starts, and what its handlers ask for is drawn in the next.
    await new Promise<void>((resolve) => {
      setTimeout(resolve, PATIENCE)
      window.requestAnimationFrame(() => window.requestAnimationFrame(() => resolve()))
    })
    const timers = newTimers()
    if (timers.length === 0 || round === MOST_ROUNDS) return
    const wait = timers.reduce((longest, { dueIn }) => Math.max(longest, dueIn), 1)
    await new Promise((resolve) => setTimeout(resolve, wait))
  }
}

/** Gives the tab a window of that size, or with none its device's own screen again. */
export async function resize(tab: Tab, size?: Size): Promise<void> {
  if (!size && !tab.resizedTo) return
  const { top } = tab.documents
  // The timers that were set before are no answer to this.
  await top.evaluate(({ newTimers }) => void newTimers())
  tab.resizedTo = size
  await emulateScreen(tab)
  await top.evaluate(hearOut)
}

/** The same for a page that nothing reads any more, so it need not be drawn again or heard out. */
export async function restoreScreen(tab: Tab): Promise<void> {
  tab.resizedTo = undefined
  await emulateScreen(tab)
}
