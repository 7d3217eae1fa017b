import { parseSetCookie } from "set-cookie-parser"
import { cookieKey, hasExpired, isForHost, type Cookie, type SavedLogin } from "../../schemas/login.ts"

const LOOPBACK = /(^|\.)localhost$|^127(\.\d+){3}$|^\[::1\]$/

/** RFC 6265, section 5.4. Like a browser, it takes the local machine for secure. */
function isSentTo(cookie: Cookie, url: URL): boolean {
  const folder = cookie.path.endsWith("/") ? cookie.path : `${cookie.path}/`
  const isSafe = !cookie.secure || url.protocol === "https:" || LOOPBACK.test(url.hostname)
  return isForHost(cookie, url) && `${url.pathname}/`.startsWith(folder) && isSafe && !hasExpired(cookie)
}

/** A user's login as it stands. A cookie that it did not start with stays with the visit that got it. */
export class Jar {
  #login: SavedLogin
  /** Grows whenever the login is replaced, or one of its cookies gets another value. */
  version = 0
  /** Whether the server has been seen to replace a cookie of the login. Parallel loads could then lose it. */
  rotates = false

  readonly #onChange: (login: SavedLogin) => void

  /** `onChange` is told of the login as it starts, and whenever it gets a new value. */
  constructor(login: SavedLogin, onChange: (login: SavedLogin) => void = () => {}) {
    this.#login = login
    this.#onChange = onChange
    onChange(login)
  }

  get login(): SavedLogin {
    return this.#login
  }

  replace(login: SavedLogin): void {
    // The list of origins is new, which is how `update` tells one login from the next.
    this.#login = { cookies: login.cookies, origins: [...login.origins] }
    this.#changed()
  }

  #changed(): void {
    this.version++
    this.#onChange(this.#login)
  }

  holdsAny(names: ReadonlySet<string>): boolean {
    return this.#login.cookies.some(({ name }) => names.has(name))
  }

  /**
   * Takes the cookies that the server has `set` for a client which `held` this login, and gives what that client now
   * holds. One that may be signed out overwrites no value that another has brought meanwhile.
   */
  update(held: SavedLogin, set: ReadonlyArray<Cookie>, isSignedIn: boolean): SavedLogin {
    if (held.origins !== this.#login.origins) return held
    const heldValues = new Map(held.cookies.map((cookie) => [cookieKey(cookie), cookie.value]))
    const fresh = new Map(set.map((cookie) => [cookieKey(cookie), cookie]))
    const newest = (kept: Cookie): Cookie => {
      const [was, now] = [heldValues.get(cookieKey(kept)), fresh.get(cookieKey(kept))]
      return now && (kept.value === was || (isSignedIn && now.value !== was)) ? now : kept
    }
    const before = this.#login.cookies
    this.#login = { ...this.#login, cookies: before.map(newest) }
    // The same value with a later expiry is no rotation.
    if (this.#login.cookies.some(({ value }, index) => value !== before[index]?.value)) {
      this.rotates = true
      this.#changed()
    }
    return { ...held, cookies: held.cookies.map((cookie) => fresh.get(cookieKey(cookie)) ?? cookie) }
  }

  /** The `Cookie` header for a request of the engine's own. */
  headerFor(url: URL): string {
    const sent = this.#login.cookies.filter((cookie) => isSentTo(cookie, url))
    return sent.map(({ name, value }) => `${name}=${value}`).join("; ")
  }

  /** Takes the `Set-Cookie` headers of the answer to such a request. */
  hear(url: URL, headers: ReadonlyArray<string>): void {
    const set = parseSetCookie(headers, { decodeValues: false }).flatMap(({ name, value, path, maxAge, expires }) => {
      const isNamed = (cookie: Cookie): boolean => cookie.name === name && cookie.path === (path ?? cookie.path)
      const known = this.#login.cookies.find((cookie) => isNamed(cookie) && isSentTo(cookie, url))
      const end = maxAge === undefined ? expires?.getTime() : Date.now() + maxAge * 1000
      return known ? [{ ...known, value, expires: end === undefined ? -1 : end / 1000 }] : []
    })
    const live = set.filter((cookie) => !hasExpired(cookie))
    this.update(this.#login, live, false)
  }
}
