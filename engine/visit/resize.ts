import type { Size } from "../../schemas/pixels.ts"
import type { Tab } from "../browser/tab.ts"
import { emulateScreen } from "./picture.ts"

/** Time for the page to hear of its new size and answer, in milliseconds, where the browser withholds frames. */
const PATIENCE = 250

/** Gives the tab a window of that size, or with none its device's own screen again. */
export async function resize(tab: Tab, size?: Size): Promise<void> {
  if (!size && !tab.resizedTo) return
  tab.resizedTo = size
  await emulateScreen(tab)
  // `resize` is fired as a frame starts, and what its handlers ask for is drawn in the next.
  await tab.documents.top.evaluate(
    ({ window }, patience) =>
      new Promise<void>((resolve) => {
        setTimeout(resolve, patience)
        window.requestAnimationFrame(() => window.requestAnimationFrame(() => resolve()))
      }),
    PATIENCE,
  )
}
