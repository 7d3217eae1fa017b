import type { Browser, CDPSession, Page } from "playwright"

interface Target {
  readonly targetId: string
  readonly url: string
  readonly openerId?: string
  readonly browserContextId?: string
}

/** Sees each request for a document in a browser. A tab's own session never hears of a pop-up's. */
class PopUpGuard {
  /** For each context whose pop-ups are stopped: its keeper, the one page that may open a tab. */
  readonly keepers = new Map<string | undefined, string>()
  /** The pages that Curbcut or a step has opened. A page's id is also that of its top frame. */
  readonly #wanted = new Set<string>()
  readonly #session: CDPSession

  constructor(session: CDPSession) {
    this.#session = session
    session.on("Target.targetCreated", ({ targetInfo }) => this.#learn(targetInfo))
    session.on("Target.targetInfoChanged", ({ targetInfo }) => this.#learn(targetInfo))
    session.on("Target.targetDestroyed", ({ targetId }) => this.#wanted.delete(targetId))
    // The page may be gone by the time that the answer arrives.
    session.on("Fetch.requestPaused", ({ requestId, frameId }) => void this.#answer(requestId, frameId).catch(() => {}))
  }

  #learn({ targetId, url, openerId, browserContextId }: Target): void {
    // A link that is clicked with Control has no opener either, but its page does not start out blank.
    const isWanted = openerId === undefined ? url === "about:blank" : openerId === this.keepers.get(browserContextId)
    if (isWanted) this.#wanted.add(targetId)
  }

  async #isPopUp(targetId: string): Promise<boolean> {
    if (this.#wanted.has(targetId)) return false
    // A frame within a page is no target.
    const found = await this.#session.send("Target.getTargetInfo", { targetId }).catch(() => undefined)
    return found?.targetInfo.type === "page" && this.keepers.has(found.targetInfo.browserContextId)
  }

  async #answer(requestId: string, frameId: string): Promise<void> {
    if (await this.#isPopUp(frameId)) {
      await this.#session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      await this.#session.send("Target.closeTarget", { targetId: frameId })
    } else {
      await this.#session.send("Fetch.continueRequest", { requestId })
    }
  }
}

const guards = new WeakMap<Browser, Promise<PopUpGuard>>()

async function guardOf(browser: Browser): Promise<PopUpGuard> {
  const session = await browser.newBrowserCDPSession()
  const guard = new PopUpGuard(session)
  await Promise.all([
    session.send("Target.setDiscoverTargets", { discover: true, filter: [{ type: "page" }] }),
    session.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] }),
  ])
  return guard
}

/**
 * Closes each window that a page opens in the keeper's context, before its first request. Playwright reports a pop-up
 * only once that request has been answered.
 */
export async function stopPopUps(browser: Browser, keeper: Page): Promise<void> {
  const guarding = guards.get(browser) ?? guardOf(browser)
  guards.set(browser, guarding)
  const session = await keeper.context().newCDPSession(keeper)
  const [{ keepers }, { targetInfo }] = await Promise.all([guarding, session.send("Target.getTargetInfo")])
  keepers.set(targetInfo.browserContextId, targetInfo.targetId)
}
