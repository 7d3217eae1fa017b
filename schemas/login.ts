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
