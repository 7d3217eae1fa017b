import type { Browser, BrowserContext, Page } from "playwright"
import type { Device } from "../../schemas/step.ts"
import { Tab, type TabRules } from "./tab.ts"
import { World } from "./world.ts"

/** The cookies and local storage that every visit starts with. */
export type Login = Awaited<ReturnType<BrowserContext["storageState"]>>

export interface LaneSettings extends TabRules {
  readonly login: Login
}

/** Opens the keeper on the site's origin, without a request to the site. */
async function openKeeper(page: Page, origin: string): Promise<World> {
  const session = await page.context().newCDPSession(page)
  session.on("Fetch.requestPaused", ({ requestId }) => {
    const responseHeaders = [{ name: "Content-Type", value: "text/html" }]
    session.send("Fetch.fulfillRequest", { requestId, responseCode: 200, responseHeaders, body: "" }).catch(() => {})
  })
  await session.send("Fetch.enable", {
    patterns: [{ urlPattern: `${origin}/.curbcut` }, { urlPattern: "*/favicon.ico" }],
  })
  await page.goto(`${origin}/.curbcut`, { timeout: 0 })
  const { frameTree } = await session.send("Page.getFrameTree")
  return World.open(session, frameTree.frame.id)
}

/**
 * A browser context that does one visit at a time. Its keeper, an empty page that stays, opens the tab and holds the
 * compiled scripts that audit it: compiling axe again for each page would cost a third of the run.
 */
export class Lane {
  readonly #context: BrowserContext
  readonly #keeperPage: Page
  readonly #keeper: World
  readonly #settings: LaneSettings
  #tab: Tab | undefined
  visits = 0

  private constructor(context: BrowserContext, keeperPage: Page, keeper: World, settings: LaneSettings) {
    this.#context = context
    this.#keeperPage = keeperPage
    this.#keeper = keeper
    this.#settings = settings
  }

  static async open(browser: Browser, { name: _, ...device }: Device, settings: LaneSettings): Promise<Lane> {
    const storageState = settings.login.cookies.length + settings.login.origins.length > 0 ? settings.login : undefined
    // Playwright dismisses dialogs by itself, as long as nothing listens for them.
    const context = await browser.newContext({
      ...device,
      storageState,
      serviceWorkers: "block",
      acceptDownloads: false,
    })
    try {
      const keeperPage = await context.newPage()
      return new Lane(context, keeperPage, await openKeeper(keeperPage, settings.origin), settings)
    } catch (error) {
      await context.close()
      throw error
    }
  }

  get isOpen(): boolean {
    return !this.#keeperPage.isClosed()
  }

  /** A blank tab, with nothing stored but the login. */
  async tab(): Promise<Tab> {
    if (this.#tab) return this.#tab
    const [page] = await Promise.all([this.#context.waitForEvent("page", { timeout: 0 }), this.#keeper.host("openTab")])
    page.on("popup", (popup) => void popup.close().catch(() => {}))
    this.#tab = await Tab.attach(page, this.#keeper, this.#settings)
    return this.#tab
  }

  /** Leaves the page, and removes all that it stored. Rejects if the lane cannot be used again. */
  async clean(): Promise<void> {
    const { origin, login } = this.#settings
    const used = this.#tab
    if (!used || used.isBroken || used.hasCrashed) throw new Error("The tab is broken.")
    this.visits++
    const origins = new Set([origin, ...used.documents.origins])
    if (login.origins.some((each) => each.origin !== origin && origins.has(each.origin))) {
      throw new Error("Only a new context restores the login's storage at another origin.")
    }
    // The page must be gone first, or it could store more. A new tab costs nine times as much as leaving the page,
    // but nothing else drops the session storage of other origins, or what a step has done with Playwright's page.
    if (used.wasLent || origins.size > 1 || !(await this.#keeper.host("reachesTab"))) {
      this.#tab = undefined
      await used.close()
    } else {
      const shown = used.documents.top
      await this.#keeper.host("leavePage")
      while (used.documents.top === shown && !used.isClosed) await used.nextChange(1000)
    }
    const tab = await this.tab()
    tab.reset()
    await Promise.all([
      tab.session.send("Network.clearBrowserCookies"),
      ...[...origins].map((each) =>
        tab.session.send("Storage.clearDataForOrigin", { origin: each, storageTypes: STORAGE }),
      ),
    ])
    await this.#keeper.host("resetStorage", login.origins.find((each) => each.origin === origin)?.localStorage ?? [])
    if (login.cookies.length > 0) await this.#context.addCookies(login.cookies)
  }

  close(): Promise<void> {
    return this.#context.close()
  }
}

const STORAGE = "local_storage,indexeddb,file_systems,cache_storage,service_workers,storage_buckets"
