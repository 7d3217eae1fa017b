import type { Cookie } from "../../schemas/login.ts"

// No message here quotes a value: it is likely to be a secret.

export interface Basic {
  readonly username: string
  readonly password: string
}

/** RFC 9110, sections 5.6.2 and 5.5. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/
const VALUE = /^[\t\x20-\x7e]*$/
/** The browser refuses a request that sets one of these. */
const RESERVED =
  /^(host|content-length|connection|keep-alive|te|trailer|transfer-encoding|upgrade|set-cookie|proxy-.*)$/i
/** Chromium's limit for a cookie's name and value together. */
const LONGEST_COOKIE = 4096

function checked(name: string, given: string): string {
  if (!TOKEN.test(name)) throw new Error("A header's name is not valid. Write each header as Name: value")
  if (RESERVED.test(name)) throw new Error(`The header ${name} is the browser's to set. Remove it`)
  // A secret that was read from a file often ends in a line break.
  const value = given.trim()
  if (VALUE.test(value)) return value
  throw new Error(`The value of the header ${name} holds a line break, or another character that HTTP does not allow`)
}

function cookiesIn(header: string, site: URL): Array<Cookie> {
  const pairs = header.split(";").filter((pair) => pair.trim() !== "")
  return pairs.map((pair) => {
    const [, name, value] = /^\s*([^\s=]+)\s*=\s*([^\t]*?)\s*$/.exec(pair) ?? []
    if (name === undefined || value === undefined || name.length + value.length > LONGEST_COOKIE) {
      throw new Error(
        `The header Cookie must read name=value; name=value, with at most ${LONGEST_COOKIE} bytes in each`,
      )
    }
    const secure = site.protocol === "https:" || /^__(host|secure)-/i.test(name)
    return { name, value, domain: site.hostname, path: "/", expires: -1, httpOnly: false, secure, sameSite: "Lax" }
  })
}

/** RFC 7617. */
function authorizationOf({ username, password }: Basic): string {
  if (username.includes(":")) throw new Error('The user name in "basic" holds a colon, which HTTP does not allow')
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`
}

/** A `Cookie` header becomes cookies. Sent as it is, it would replace those that the site sets. */
export function readHeaders(
  given: Readonly<Record<string, string>>,
  basic: Basic | undefined,
  site: URL,
): { readonly headers: Record<string, string>; readonly cookies: Array<Cookie> } {
  const entries = Object.entries(given).map(([name, value]) => [name.toLowerCase(), checked(name, value)] as const)
  const { cookie = "", ...headers } = Object.fromEntries(entries)
  if (basic && "authorization" in headers) throw new Error('Give "basic" or an Authorization header, not both')
  if (basic) headers["authorization"] = authorizationOf(basic)
  return { headers, cookies: cookiesIn(cookie, site) }
}
