import type { Page, Request } from "playwright"

/** In milliseconds. */
const QUIET = 250
const LONGEST_WAIT = 5000

/** Gives a way to wait until the page's requests and animations have ended, or have had their time. */
export function settler(page: Page): () => Promise<void> {
  const pending = new Set<Request>()
  let lastEnd = 0
  const end = (request: Request): void => {
    pending.delete(request)
    lastEnd = Date.now()
  }
  page.on("request", (request) => {
    if (request.resourceType() !== "eventsource") pending.add(request)
  })
  page.on("requestfinished", end).on("requestfailed", end)

  const isMoving = (): boolean =>
    document
      .getAnimations()
      .some(({ playState, effect }) => playState === "running" && effect?.getTiming().iterations !== Infinity)
  return async () => {
    const start = Date.now()
    while (Date.now() - start < LONGEST_WAIT) {
      await page.waitForTimeout(QUIET)
      // A page that is being left cannot answer.
      const isBusy = await page.evaluate(isMoving).catch(() => true)
      if (!isBusy && pending.size === 0 && Date.now() - lastEnd >= QUIET) return
    }
    pending.clear()
  }
}
