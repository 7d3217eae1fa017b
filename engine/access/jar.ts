import type { Cookie, SavedLogin } from "../../schemas/login.ts"

const keyOf = ({ name, domain, path }: Cookie): string => JSON.stringify([name, domain, path])

/** A user's login as it stands. A cookie that it did not start with stays with the visit that got it. */
export class Jar {
  #login: SavedLogin
  /** Whether the server has been seen to replace a cookie of the login. Parallel loads could then lose it. */
  rotates = false

  constructor(login: SavedLogin) {
    this.#login = login
  }

  /** A new object after each change. */
  get login(): SavedLogin {
    return this.#login
  }

  replace(login: SavedLogin): void {
    this.#login = login
  }

  holdsAny(names: ReadonlySet<string>): boolean {
    return this.#login.cookies.some(({ name }) => names.has(name))
  }

  /**
   * Takes the new values that the server has `set` in a tab which started from `given`. A tab that may be signed out
   * overwrites no value that another has brought meanwhile.
   */
  update(given: SavedLogin, set: ReadonlyArray<Cookie>, isSignedIn: boolean): void {
    if (given.origins !== this.#login.origins) return
    const before = new Map(given.cookies.map((cookie) => [keyOf(cookie), cookie.value]))
    const after = new Map(set.map((cookie) => [keyOf(cookie), cookie]))
    const cookies = this.#login.cookies.map((cookie) => {
      const [was, now] = [before.get(keyOf(cookie)), after.get(keyOf(cookie))]
      if (!now) return cookie
      // The same value may come with a later expiry.
      if (now.value === was) return cookie.value === was ? Object.assign(cookie, { expires: now.expires }) : cookie
      return isSignedIn || cookie.value === was ? now : cookie
    })
    if (cookies.every((cookie, index) => cookie === this.#login.cookies[index])) return
    this.rotates = true
    this.#login = { ...this.#login, cookies }
  }

  /** The `Cookie` header for a request of the engine's own (RFC 6265, section 5.4). */
  headerFor({ hostname, pathname }: URL): string {
    const matches = ({ domain, path }: Cookie): boolean =>
      (domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : hostname === domain) &&
      `${pathname}/`.startsWith(path.endsWith("/") ? path : `${path}/`)
    return this.#login.cookies
      .filter(matches)
      .map(({ name, value }) => `${name}=${value}`)
      .join("; ")
  }
}
