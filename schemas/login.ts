// What a browser keeps of a login. It is Playwright's `storageState`, with session storage added.

export interface Cookie {
  readonly name: string
  readonly value: string
  readonly domain: string
  readonly path: string
  /** Seconds since 1970, or -1 for a cookie that lasts as long as the browser. */
  readonly expires: number
  readonly httpOnly: boolean
  readonly secure: boolean
  readonly sameSite: "Strict" | "Lax" | "None"
}

export type StorageItems = ReadonlyArray<{ readonly name: string; readonly value: string }>

export interface OriginStorage {
  readonly origin: string
  readonly localStorage: StorageItems
  readonly sessionStorage?: StorageItems
  /** In Playwright's own encoding. */
  readonly indexedDB?: ReadonlyArray<unknown>
}

export interface SavedLogin {
  readonly cookies: ReadonlyArray<Cookie>
  readonly origins: ReadonlyArray<OriginStorage>
}

export const LOGIN_FORMAT = 1

/** What `curbcut login` writes. */
export interface LoginFile extends SavedLogin {
  readonly format: typeof LOGIN_FORMAT
  /** The origins whose pages the person saw. A cookie names no scheme or port, so it cannot tell whose it is. */
  readonly visited: ReadonlyArray<string>
}

export const NO_LOGIN: SavedLogin = { cookies: [], origins: [] }

export const isEmpty = ({ cookies, origins }: SavedLogin): boolean => cookies.length + origins.length === 0

export const cookieKey = ({ name, domain, path }: Cookie): string => JSON.stringify([name, domain, path])

export const hasExpired = ({ expires }: Cookie): boolean => expires !== -1 && expires * 1000 <= Date.now()

/** A domain with a leading dot takes in its subdomains (RFC 6265, section 5.1.3). */
export const isForHost = ({ domain }: Pick<Cookie, "domain">, { hostname }: URL): boolean =>
  domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : hostname === domain

/** The part of a login that a site's pages can use. */
export const partFor = ({ cookies, origins }: SavedLogin, site: URL): SavedLogin => ({
  cookies: cookies.filter((cookie) => isForHost(cookie, site)),
  origins: origins.filter(({ origin }) => origin === site.origin),
})

function lastOfEach<A>(items: ReadonlyArray<A>, keyOf: (item: A) => string): Array<A> {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()]
}

/** Where two logins have the same cookie or item, the later one's holds. */
export function mergeLogins(logins: ReadonlyArray<SavedLogin>): SavedLogin {
  const cookies = logins.flatMap((login) => login.cookies)
  const stores = logins.flatMap((login) => login.origins)
  const origins = [...Map.groupBy(stores, ({ origin }) => origin)].map(([origin, parts]): OriginStorage => {
    const itemsOf = (area: "localStorage" | "sessionStorage"): StorageItems => {
      const items = parts.flatMap((part) => part[area] ?? [])
      return lastOfEach(items, ({ name }) => name)
    }
    const indexedDB = parts.findLast((part) => part.indexedDB?.length)?.indexedDB
    return { origin, localStorage: itemsOf("localStorage"), sessionStorage: itemsOf("sessionStorage"), indexedDB }
  })
  return { cookies: lastOfEach(cookies, cookieKey), origins }
}
