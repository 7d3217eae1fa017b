import type { Browser, BrowserContextOptions } from "playwright"
import { mergeLogins, NO_LOGIN, type SavedLogin } from "../../../schemas/login.ts"
import { describeTarget, type Target } from "../../../schemas/target.ts"
import { first, perform, TIMEOUT, until, urlOf, type Call, type Tab } from "./actions.ts"
import { settler } from "./settle.ts"

export interface Login {
  readonly headers?: Readonly<Record<string, string>>
  readonly basic?: { readonly username: string; readonly password: string }
  /** The path of a saved login. */
  readonly session?: string
  readonly actions?: ReadonlyArray<Call>
  readonly home?: string
  readonly signedIn?: Target
}

export interface Visitor extends Pick<Tab, "site" | "otpauth"> {
  readonly browser: Browser
  readonly headers: Readonly<Record<string, string>>
  readonly saved: SavedLogin
}

/** Playwright's own extra headers would go to every origin, and a route's would follow a redirect there. */
async function sendHeaders({ page, site }: Tab, extra: Visitor["headers"]): Promise<void> {
  const session = await page.context().newCDPSession(page)
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const headers = Object.entries({ ...request.headers, ...extra }).map(([name, value]) => ({ name, value }))
    // The page may have closed since.
    session.send("Fetch.continueRequest", { requestId, headers }).catch(() => {})
  })
  await session.send("Fetch.enable", { patterns: [{ urlPattern: `${site.origin}/*` }] })
}

export async function inTab<A>(
  visitor: Visitor,
  device: BrowserContextOptions,
  act: (tab: Tab) => Promise<A>,
): Promise<A> {
  const { browser, headers, saved, site, otpauth } = visitor
  const context = await browser.newContext({ ...device, storageState: saved as never })
  try {
    context.setDefaultTimeout(TIMEOUT)
    context.setDefaultNavigationTimeout(6 * TIMEOUT)
    const page = await context.newPage()
    const tab = { page, site, otpauth, settle: settler(page) }
    if (Object.keys(headers).length > 0) await sendHeaders(tab, headers)
    const items = saved.origins.find(({ origin }) => origin === site.origin)?.sessionStorage ?? []
    if (items.length > 0) {
      await perform(tab, [{ storage: { session: Object.fromEntries(items.map(({ name, value }) => [name, value])) } }])
    }
    return await act(tab)
  } finally {
    await context.close()
  }
}

function readSession(file: string | undefined): SavedLogin {
  if (file === undefined) return NO_LOGIN
  const text = process.getBuiltinModule("node:fs").readFileSync(file, "utf8")
  try {
    return { origins: [], ...JSON.parse(text) } as SavedLogin
  } catch {
    // The parser's message would quote the secret.
    throw new Error(`The saved login ${file} is not JSON. Save it again with "curbcut login".`)
  }
}

async function confirm(tab: Tab, { actions = [], home, signedIn }: Login): Promise<void> {
  const { page, site } = tab
  const hasPage = actions.some((action) => "goto" in action)
  if (home !== undefined || !hasPage) await perform(tab, [{ goto: { url: urlOf(home ?? "", site).href } }])
  if (signedIn === undefined) {
    const isPast = async (): Promise<boolean> => !hasPage || !(await first(page, "input[type=password]"))
    await until(page, isPast, "The login failed: the page still asks for a password.")
  } else {
    const lack = `The login failed: the page does not have ${describeTarget(signedIn)}.`
    await until(page, () => first(page, signedIn, { includeHidden: true }), lack)
  }
}

export async function signIn(start: Omit<Visitor, "headers" | "saved">, login: Login): Promise<Visitor> {
  const { site } = start
  const given = Object.entries(login.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value.trim()] as const)
  const { cookie = "", ...headers } = Object.fromEntries(given)
  if (login.basic) {
    const { username, password } = login.basic
    headers["authorization"] = `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`
  }
  const visitor = { ...start, headers, saved: readSession(login.session) }
  if (Object.keys(login).length === 0) return visitor

  return inTab(visitor, {}, async (tab) => {
    const pairs = [...cookie.matchAll(/([^\s=;]+)=([^;]*)/g)]
    await tab.page.context().addCookies(pairs.map(([, name = "", value = ""]) => ({ name, value, url: site.origin })))
    await perform(tab, login.actions ?? [])
    await confirm(tab, login)
    const state = await tab.page.context().storageState({ indexedDB: true })
    const own = await tab.page.evaluate(() => ({
      origin: location.origin,
      localStorage: [],
      sessionStorage: Object.entries(sessionStorage).map(([name, value]: [string, string]) => ({ name, value })),
    }))
    return { ...visitor, saved: mergeLogins([state, { cookies: [], origins: [own] }]) }
  })
}
