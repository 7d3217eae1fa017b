import type { Browser, Page } from "playwright"

/** For each browser context whose pop-ups are stopped: its keeper, the one page that may open a tab. */
type Keepers = Map<string | undefined, string>

const watched = new WeakMap<Browser, Promise<Keepers>>()

async function watch(browser: Browser): Promise<Keepers> {
  const keepers: Keepers = new Map()
  const session = await browser.newBrowserCDPSession()
  session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
    const { targetId, browserContextId, openerId, url } = targetInfo
    const keeper = keepers.get(browserContextId)
    // A link that is clicked with Control has no opener either, but only a step's own page starts out blank.
    const isWanted = keeper === undefined || (openerId === undefined ? url === "about:blank" : openerId === keeper)
    const answer = isWanted
      ? session.send("Target.detachFromTarget", { sessionId })
      : session.send("Target.closeTarget", { targetId })
    answer.catch(() => {})
  })
  // A new page makes no request while any session that waits for it is attached, and this one never lets it go on.
  const waiting = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }
  await session.send("Target.setAutoAttach", { ...waiting, filter: [{ type: "page" }] })
  return keepers
}

/**
 * Closes each window that a page opens in the keeper's context, before its first request. Playwright reports a pop-up
 * only once that request has been answered.
 */
export async function stopPopUps(browser: Browser, keeper: Page): Promise<void> {
  const watching = watched.get(browser) ?? watch(browser)
  watched.set(browser, watching)
  const session = await keeper.context().newCDPSession(keeper)
  const [keepers, { targetInfo }] = await Promise.all([watching, session.send("Target.getTargetInfo")])
  keepers.set(targetInfo.browserContextId, targetInfo.targetId)
}
