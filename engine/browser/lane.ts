import type { Browser, BrowserContext, Page } from "playwright"
import { isEmpty, type SavedLogin } from "../../schemas/login.ts"
import type { Device } from "../../schemas/results.ts"
import { through } from "./launch.ts"
import { stopPopUps } from "./pop-up-guard.ts"
import { Tab, type TabRules } from "./tab.ts"
import { World } from "./world.ts"

/** What a tab is for. A lane serves every order whose device, rules and stored origins are the very same objects. */
export interface TabOrder {
  readonly device: Device
  readonly rules: TabRules
  readonly login: SavedLogin
}

type StorageState = Awaited<ReturnType<BrowserContext["storageState"]>>

const STORAGE = "local_storage,indexeddb,file_systems,cache_storage,service_workers,storage_buckets"

/** The storage that only a new context can restore. The keeper restores the rest. */
const heavyStorageOf = ({ rules, login }: TabOrder): SavedLogin["origins"] =>
  login.origins.filter(({ origin, indexedDB = [] }) => origin !== rules.origin || indexedDB.length > 0)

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
  #order: TabOrder
  #tab: Tab | undefined
  /** A blank tab that waits for the rules of the next run. */
  #spare: Page | undefined
  #wasLent = false
  visits = 0

  private constructor(context: BrowserContext, keeperPage: Page, keeper: World, order: TabOrder) {
    this.#context = context
    this.#keeperPage = keeperPage
    this.#keeper = keeper
    this.#order = order
  }

  /** No login, whose traces a context could keep where they cannot be cleared, as it does a password for HTTP. */
  static isAnonymous({ rules, login }: TabOrder): boolean {
    return isEmpty(login) && Object.keys(rules.headers).length === 0 && !rules.allowsPopUps
  }

  /** Without `proxy`, it goes through the browser's own. */
  static async open(browser: Browser, order: TabOrder, proxy?: string): Promise<Lane> {
    const { name: _, network: __, ...device } = order.device
    const origins = heavyStorageOf(order)
    const storageState = origins.length > 0 ? ({ cookies: [], origins } as unknown as StorageState) : undefined
    // Playwright dismisses dialogs by itself, as long as nothing listens for them.
    const context = await browser.newContext({
      ...device,
      storageState,
      proxy: proxy === undefined ? undefined : through(proxy),
      serviceWorkers: "block",
      acceptDownloads: false,
    })
    try {
      const keeperPage = await context.newPage()
      if (!order.rules.allowsPopUps) await stopPopUps(browser, keeperPage)
      return new Lane(context, keeperPage, await openKeeper(keeperPage, order.rules.origin), order)
    } catch (error) {
      await context.close()
      throw error
    }
  }

  serves({ device, rules, login }: TabOrder): boolean {
    const own = this.#order
    return (
      !this.#keeperPage.isClosed() &&
      own.device === device &&
      own.rules === rules &&
      own.login.origins === login.origins
    )
  }

  get order(): TabOrder {
    return this.#order
  }

  /** A step that has had Playwright's page may have left anything on its context. */
  get isFitForAnotherRun(): boolean {
    return !this.#wasLent && Lane.isAnonymous(this.#order)
  }

  /** Drops what `clean` leaves for the next visit of the same run: the tab, with its rules, and the caches. */
  async empty(): Promise<void> {
    const tab = await this.#blankTab()
    await tab.session.send("Network.clearBrowserCache")
    // The renderer has a cache of its own, which only this evicts.
    await tab.session.send("Network.setCacheDisabled", { cacheDisabled: true })
    await tab.close()
    this.#tab = undefined
    this.#spare = await this.#openPage()
  }

  /** After `empty`, for an order of the same device and origin. False if the browser has crashed since. */
  takeOn(order: TabOrder): boolean {
    this.#order = order
    return !this.#keeperPage.isClosed() && this.#spare?.isClosed() === false
  }

  async #openPage(): Promise<Page> {
    const [page] = await Promise.all([this.#context.waitForEvent("page", { timeout: 0 }), this.#keeper.host("openTab")])
    return page
  }

  async #blankTab(): Promise<Tab> {
    if (this.#tab) return this.#tab
    const page = this.#spare ?? (await this.#openPage())
    this.#spare = undefined
    if (!this.#order.rules.allowsPopUps) page.on("popup", (popup) => void popup.close().catch(() => {}))
    this.#tab = await Tab.attach(page, this.#keeper, this.#order.rules, this.#order.device)
    return this.#tab
  }

  /** A blank tab on the site's origin, with nothing stored but the login. */
  async tab({ cookies, origins }: SavedLogin): Promise<Tab> {
    const tab = await this.#blankTab()
    const stored = origins.find(({ origin }) => origin === this.#order.rules.origin)
    await this.#keeper.host("resetStorage", stored?.localStorage ?? [], stored?.sessionStorage ?? [])
    if (cookies.length > 0) await this.#context.addCookies(cookies)
    return tab
  }

  /** Leaves the page, and removes all that it stored. Rejects if the lane cannot be used again. */
  async clean(): Promise<void> {
    const used = this.#tab
    if (!used || used.isBroken || used.hasCrashed) throw new Error("The tab is broken.")
    this.visits++
    this.#wasLent ||= used.wasLent
    const origins = new Set([this.#order.rules.origin, ...used.documents.origins])
    if (heavyStorageOf(this.#order).some(({ origin }) => origins.has(origin)))
      throw new Error("The login needs a new context.")
    // The page must be gone first, or it could store more. A new tab costs nine times as much as leaving the page,
    // but nothing else drops the session storage of other origins, or what a step has done with Playwright's page.
    const leave = async (): Promise<void> => {
      const shown = used.documents.top
      await this.#keeper.host("leavePage")
      while (used.documents.top === shown && !used.isClosed) await used.nextChange(1000)
    }
    // A document that is still on its way would arrive in the middle of the next visit.
    const isStill = !used.traffic.mayReplace(used.documents.top)
    const mayBeKept = isStill && !used.wasLent && origins.size === 1 && (await this.#keeper.host("reachesTab"))
    if (!mayBeKept || !(await used.leaveBy(leave))) {
      await used.close()
      this.#tab = undefined
    }
    const tab = await this.#blankTab()
    tab.reset()
    await Promise.all([
      tab.session.send("Network.clearBrowserCookies"),
      ...[...origins].map((origin) =>
        tab.session.send("Storage.clearDataForOrigin", { origin, storageTypes: STORAGE }),
      ),
    ])
  }

  async close(): Promise<void> {
    await this.#tab?.silence()
    await this.#context.close()
  }
}
