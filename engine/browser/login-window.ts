import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Browser, BrowserContext } from "playwright"
import { LOGIN_FORMAT, mergeLogins, type LoginFile, type OriginStorage, type SavedLogin } from "../../schemas/login.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { explainFault } from "../network/explain.ts"
import type { Gateway } from "../network/gateway.ts"
import { findBrowser } from "./find.ts"
import { confinedTo } from "./launch.ts"
import { withSandbox } from "./sandbox.ts"
import { saveLogin, storageInView } from "./saved-login.ts"

/** In milliseconds. */
const LOOK_INTERVAL = 250

export interface LoginWindow {
  /** Waits until `done` aborts or the last window is closed, and gives what the browser holds by then. */
  readonly watch: (done: AbortSignal) => Promise<LoginFile>
}

const NO_DISPLAY =
  'There is no display to open a window on. Run "curbcut login" on a desktop and copy its file here, or sign in with an "auth" step.'

const hasDisplay = (): boolean =>
  process.platform !== "linux" || Boolean(process.env["DISPLAY"] || process.env["WAYLAND_DISPLAY"])

const step = <A>(explain: (cause: unknown) => string, act: () => Promise<A>): Effect.Effect<A, CurbcutError> =>
  Effect.tryPromise({ try: act, catch: (cause) => new CurbcutError({ message: explain(cause), cause }) })

async function launchWithWindows(executablePath: string, proxy: string): Promise<Browser> {
  const { chromium } = await import("playwright")
  const options = { ...confinedTo(proxy), executablePath, headless: false }
  return withSandbox((chromiumSandbox) => chromium.launch({ ...options, chromiumSandbox }))
}

/** The headless shell starts whatever it is asked, and shows nothing. */
async function isHeadless(browser: Browser): Promise<boolean> {
  const session = await browser.newBrowserCDPSession()
  const { userAgent } = await session.send("Browser.getVersion")
  return userAgent.includes("HeadlessChrome")
}

/** Session storage ends with its tab, and everything with the browser, so they are read over and over while they last. */
async function watch(context: BrowserContext, visited: ReadonlySet<string>, done: AbortSignal): Promise<LoginFile> {
  const stores = new Map<string, OriginStorage>()
  let cookies: SavedLogin["cookies"] = []
  while (!done.aborted && context.pages().length > 0) {
    for (const stored of await storageInView(context)) stores.set(stored.origin, stored)
    cookies = await context.cookies().catch(() => cookies)
    await sleep(LOOK_INTERVAL)
  }
  const sessions = [...stores.values()].map((stored) => ({ ...stored, localStorage: [] }))
  const login = await saveLogin(context).then(
    (last) => mergeLogins([{ cookies: [], origins: sessions }, last]),
    // The person has quit the browser.
    () => ({ cookies, origins: [...stores.values()] }),
  )
  return { format: LOGIN_FORMAT, visited: [...visited], ...login }
}

/** A browser window on `url` for a person to use, until the scope closes. */
export const openLoginWindow: (url: URL, gateway: Gateway) => Effect.Effect<LoginWindow, CurbcutError, Scope> =
  Effect.fnUntraced(function* (url, gateway) {
    if (!hasDisplay()) return yield* new CurbcutError({ message: NO_DISPLAY })
    const { path } = yield* findBrowser({ headed: true })
    const noWindow = (why: string): string =>
      `The browser ${path} opened no window: ${why}. Check the display, or set CURBCUT_BROWSER to a whole Chrome, Edge or Chromium.`
    const inBrowser = <A>(act: () => Promise<A>) => step((cause) => noWindow(messageOf(cause)), act)

    const browser = yield* Effect.acquireRelease(
      inBrowser(() => launchWithWindows(path, gateway.proxy)),
      (opened) => Effect.ignore(Effect.tryPromise(() => opened.close())),
    )
    if (yield* inBrowser(() => isHeadless(browser)))
      return yield* new CurbcutError({ message: noWindow("it is headless") })
    const context = yield* inBrowser(() => browser.newContext({ viewport: null }))
    const visited = new Set<string>()
    context.on("page", (page) =>
      page.on("framenavigated", () => {
        if (page.url().startsWith("http")) visited.add(new URL(page.url()).origin)
      }),
    )
    // With a listener, Playwright leaves a page's dialogs for the person to answer.
    context.on("dialog", () => {})
    const page = yield* inBrowser(() => context.newPage())
    const unloaded = (cause: unknown): string =>
      `${url.origin} could not be loaded: ${explainFault(gateway, url, /net::\w+/.exec(String(cause))?.[0] ?? "it did not answer")}.`
    yield* step(unloaded, () => page.goto(url.href, { waitUntil: "commit", timeout: 0 }))
    return { watch: (done) => watch(context, visited, done) }
  })
