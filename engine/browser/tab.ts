import type { BrowserContext, CDPSession, Page } from "playwright"
import { DESKTOP } from "../../schemas/desktop.ts"
import type { Device } from "../../schemas/results.ts"
import type { Held, HoldOptions } from "../../schemas/step.ts"
import { isWeb } from "../../schemas/web.ts"
import type { Secrets } from "../secrets/secrets.ts"
import { AskedOrigins } from "./asked.ts"
import { Documents } from "./documents.ts"
import { excessOf, watchResponses } from "./excess.ts"
import { answerPaused, pauseRequests, type InterceptionRules } from "./interception.ts"
import { BODY_BUFFERS, Received } from "./received.ts"
import { sizeSurface, SMALLEST } from "./surface.ts"
import trackerSource from "./tracker/tracker.ts?script"
import windowsSource from "./tracker/windows.ts?script"
import { Traffic, type TrafficRules } from "./traffic.ts"
import type { World } from "./world.ts"
import { WriteHold } from "./writes.ts"

export interface TabRules extends TrafficRules, InterceptionRules {
  readonly mayVisit: (url: URL) => boolean
  /** What a picture of the tab must not show. */
  readonly secrets: Secrets
  /** A sign-in may need a second window. */
  readonly allowsPopUps?: boolean
  /** Its views may be kept in the cache, which needs the content of each response. */
  readonly keepsBodies?: boolean
}

export interface Navigation {
  readonly loaderId?: string
  readonly errorText?: string
  readonly isDownload?: boolean
}

const BYTES_A_KILOBIT = 125

/** One browser tab, which shows the pages of many visits in turn. */
export class Tab {
  readonly session: CDPSession
  readonly traffic: Traffic
  readonly documents: Documents
  readonly asked: AskedOrigins
  readonly received: Received | undefined
  readonly #page: Page
  readonly #rules: TabRules
  readonly #device: Device | undefined
  #wake: () => void = () => {}

  /** Narrows where the top frame may go, within the origins of the run. */
  mayLoad: (url: URL) => boolean = () => true
  /** The address that the top frame was last kept from going to. */
  refused: URL | undefined
  /** Whether the top document has been parsed to its end. */
  isParsed = false
  isLoaded = false
  /** When the page last asked to go elsewhere. */
  leftAt = -Infinity
  /** A step has had Playwright's page, and may have left routes, listeners or emulation on it. */
  wasLent = false
  /** The window that a check has put in the place of the device's screen. */
  resizedTo: Device["viewport"] | undefined
  /** It may never answer again. */
  isBroken = false
  /** The limit that the page has passed. The tab then counts as crashed, so that all work in it ends. */
  excess: string | undefined
  #hasCrashed = false
  #hold: WriteHold | undefined
  readonly #crashListeners = new Set<() => void>()

  private constructor(
    page: Page,
    session: CDPSession,
    top: TopFrame,
    keeper: World | undefined,
    rules: TabRules,
    device?: Device,
  ) {
    this.#device = device
    this.#page = page
    this.#rules = rules
    this.session = session
    const changed = (change: () => void = () => {}): void => {
      change()
      this.#wake()
    }
    this.traffic = new Traffic(session, rules, changed)
    this.documents = new Documents(session, top, keeper, this.traffic)
    this.received = rules.keepsBodies ? new Received(session, page.context(), rules.origin) : undefined
    this.asked = new AskedOrigins(session, top.id, rules)
    session.on("Page.frameNavigated", ({ frame }) => {
      if (frame.id !== top.id) return
      this.isParsed = this.isLoaded = false
      this.leftAt = -Infinity
      // A page that speculation rules fetched ahead is shown with no request to refuse.
      const url = URL.parse(frame.url)
      if (url && isWeb(url) && !rules.mayVisit(url)) this.refused = url
      changed()
    })
    session.on("Page.domContentEventFired", () => changed(() => (this.isParsed = true)))
    session.on("Page.loadEventFired", () => changed(() => (this.isParsed = this.isLoaded = true)))
    // A navigation that is called off stops the parser, and neither event comes.
    session.on("Page.frameStoppedLoading", ({ frameId }) => {
      if (frameId === top.id) changed(() => (this.isParsed = this.isLoaded = true))
    })
    session.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (frameId === top.id && disposition === "currentTab") this.leftAt = performance.now()
    })
    answerPaused(session, top.id, rules, {
      isHeld: (...request) => this.#hold?.stops(...request) ?? false,
      admits: (url) => this.#admits(url),
    })
    watchResponses(session, (excess) => this.#giveUp(excess))
    page.on("crash", () => this.#giveUp())
    page.on("close", () => changed())
  }

  /** `keeper` is the world of the page that opened it, for a tab of a lane. */
  static async attach(
    page: Page,
    keeper: World | undefined,
    rules: TabRules,
    device: Device | undefined,
  ): Promise<Tab> {
    const network = device?.network
    const session = await page.context().newCDPSession(page)
    const buffers = rules.keepsBodies ? BODY_BUFFERS : { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }
    const [{ frameTree }] = await Promise.all([
      session.send("Page.getFrameTree"),
      session.send("Page.enable"),
      session.send("Network.enable", { ...buffers, maxPostDataSize: 2048 }),
      pauseRequests(session, rules),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: trackerSource }),
      !rules.allowsPopUps && session.send("Page.addScriptToEvaluateOnNewDocument", { source: windowsSource }),
      device && sizeSurface(session, SMALLEST),
      network &&
        session.send("Network.emulateNetworkConditions", {
          offline: false,
          latency: network.latency,
          downloadThroughput: network.download * BYTES_A_KILOBIT,
          uploadThroughput: network.upload * BYTES_A_KILOBIT,
        }),
    ])
    return new Tab(page, session, frameTree.frame, keeper, rules, device)
  }

  #admits(url: URL): boolean {
    if (this.#rules.mayVisit(url) && this.mayLoad(url)) return true
    this.refused = url
    this.#wake()
    return false
  }

  #giveUp(excess?: string): void {
    this.excess ??= excess
    this.#hasCrashed = true
    this.#wake()
    for (const listener of this.#crashListeners) listener()
  }

  /** Gives the tab up, and rejects, if its DOM is past a limit. */
  async refuseExcess(): Promise<void> {
    const excess = await excessOf(this.documents.all)
    if (excess === undefined) return
    this.#giveUp(excess)
    throw new Error(excess)
  }

  get hasCrashed(): boolean {
    return (
      this.#hasCrashed || (this.#page.isClosed() && !this.wasLent) || !this.#page.context().browser()?.isConnected()
    )
  }

  /** A crashed tab leaves its session's calls unanswered for ever. Returns a function that stops listening. */
  onCrash(listener: () => void): () => void {
    if (this.#hasCrashed) listener()
    this.#crashListeners.add(listener)
    return () => void this.#crashListeners.delete(listener)
  }

  /** From now on, until `releaseWrites`, nothing but a read leaves it. Gives a way to ask what has been held back. */
  async holdWrites(options: HoldOptions = {}): Promise<() => Promise<Held>> {
    const isNew = this.#hold === undefined
    const hold = (this.#hold ??= new WriteHold(this.#page, this.session, this.documents))
    if (isNew) await hold.begin(options)
    return async () => {
      const held = await hold.held()
      return { ...held, navigation: this.refused?.href ?? held.navigation }
    }
  }

  get holdsWrites(): boolean {
    return this.#hold !== undefined
  }

  async releaseWrites(): Promise<void> {
    await this.#hold?.release()
    this.#hold = undefined
    this.refused = undefined
  }

  /** Leaves the page by `leave`, and ends any hold with it. False if the tab must be closed, to keep a write in. */
  async leaveBy(leave: () => Promise<void>): Promise<boolean> {
    if (!this.#hold) return leave().then(() => true)
    if (!(await this.#hold.endBy(leave))) return false
    this.#hold = undefined
    await pauseRequests(this.session, this.#rules)
    return true
  }

  /** The screen as it is emulated now. */
  get screen(): Pick<Device, "viewport" | "deviceScaleFactor" | "isMobile"> {
    if (this.resizedTo) return { ...this.#device, viewport: this.resizedTo, isMobile: false }
    return { ...this.#device, viewport: this.#page.viewportSize() ?? DESKTOP.viewport }
  }

  get isClosed(): boolean {
    return this.#page.isClosed()
  }

  get secrets(): Secrets {
    return this.#rules.secrets
  }

  get context(): BrowserContext {
    return this.#page.context()
  }

  /** A tab of a lane is drawn in whole only for a picture, until someone has its page. */
  get isDrawn(): boolean {
    return this.wasLent || !this.#device
  }

  lend(): Page {
    if (!this.isDrawn) void sizeSurface(this.session, this.screen.viewport)
    this.wasLent = true
    return this.#page
  }

  /** Resolves when a document has been committed, or the navigation has failed. */
  navigate(url: URL): Promise<Navigation> {
    return this.session.send("Page.navigate", { url: url.href })
  }

  /** Resolves when a request ends or the page moves on in its loading, or after `milliseconds`. */
  nextChange(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds)
      this.#wake = () => {
        clearTimeout(timer)
        resolve()
      }
    })
  }

  /** Forgets the last visit. */
  reset(): void {
    this.mayLoad = () => true
    this.refused = undefined
    this.traffic.clear()
    this.received?.clear()
    this.asked.takeBlocks()
    this.documents.origins.clear()
  }

  /** Call it before the tab's context is closed, so that no write that was held back gets out. */
  async silence(): Promise<void> {
    await this.#hold?.end()
  }

  async close(): Promise<void> {
    await this.silence()
    await this.#page.close()
  }
}

type TopFrame = ConstructorParameters<typeof Documents>[1]
