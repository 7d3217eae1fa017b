import type { Survey } from "../browser/page/survey.ts"
import type { Request } from "../browser/traffic.ts"
import { asksToWait } from "../network/pace.ts"
import type { Shortfall } from "./unreached.ts"

// Whether the browser ended up on the page that was asked for, and if not, what that means.

export interface Asked {
  readonly url: URL
  readonly isNamed: boolean
  /** The address of the recipe's login page. */
  readonly loginPage?: URL
  /** The user is meant to be signed out, so a wall is no surprise. */
  readonly isVisitor?: boolean
}

const HTML = new Set(["text/html", "application/xhtml+xml"])
const LOGIN_PATH =
  /(^|[/#!_.-])(log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|oauth2?|authori[sz]e|authenticate|sessions?\/new)(\.\w+)?\/?$/i

const routeOf = (url: URL): string => (url.pathname + url.hash.replace(/\?.*/, "")).replace(/\/$/, "")

export const isLoginAddress = (url: URL, loginPage?: URL): boolean =>
  LOGIN_PATH.test(routeOf(url)) || (url.origin === loginPage?.origin && routeOf(url) === routeOf(loginPage))

/** An address with no query, which may hold a token. */
const shown = (url: URL): string => url.origin + url.pathname

export const wall = (how: string): Shortfall => ({
  reason: `A login wall stands in the page's place: ${how}. Add an "auth" step for a user who may see it, or exclude the page.`,
  doubtsLogin: true,
  isWall: true,
})

const wallFor = (asked: Asked, to: URL): Shortfall =>
  asked.isVisitor && !asked.isNamed
    ? { skip: "forbidden", reason: `It asks a signed-out visitor to sign in, at ${shown(to)}.` }
    : wall(`it leads to ${shown(to)}`)

const BOT_WALL: Shortfall = {
  reason:
    'A bot wall stands in the page\'s place. Let the audit through it, for example by a header in an "auth" step.',
}

/** What a discovered page is skipped for fails a page that was asked for by name. */
const leftOut = ({ isNamed }: Asked, shortfall: Shortfall): Shortfall =>
  isNamed ? { ...shortfall, skip: undefined } : shortfall

export const notHtml = (asked: Asked, what: string): Shortfall =>
  leftOut(asked, { skip: "not-html", reason: `It is ${what}, not an HTML page.` })

export function judgeDeparture(asked: Asked, to: URL): Shortfall {
  if (isLoginAddress(to) || to.searchParams.has("redirect_uri") || to.searchParams.has("SAMLRequest")) {
    return wallFor(asked, to)
  }
  const reason = `It leads to ${shown(to)}, outside the site. To audit that, add ${to.origin} to "allow".`
  return leftOut(asked, { skip: "elsewhere", reason, doubtsLogin: true })
}

export function judgeResponse(
  asked: Asked,
  { status, mimeType, headers }: NonNullable<Request["response"]>,
): Shortfall | undefined {
  const answer = `The server answered ${status}`
  if (headers["cf-mitigated"] === "challenge" || headers["x-amzn-waf-action"] !== undefined) return BOT_WALL
  if (asksToWait(status)) {
    const reason = `${answer}. Run again later, or set a rateLimit.`
    return { reason, retry: "soon", slowDown: { retryAfter: headers["retry-after"] } }
  }
  if (status >= 500 || status === 408) return { reason: `${answer}. Mend the page, or run again.`, retry: "soon" }
  if (status === 401 || status === 403) {
    const reason = `${answer}: access is refused. To audit it, add an "auth" step for a user who may see it.`
    return leftOut(asked, { skip: "forbidden", reason, doubtsLogin: true, isWall: status === 401 })
  }
  // Many an application answers 404 for what a signed-out visitor may not know of.
  if (status >= 300) return leftOut(asked, { skip: "dead", reason: `${answer}. Mend the address.`, doubtsLogin: true })
  if (status === 204 || status === 205) return notHtml(asked, `an empty answer (${status})`)
  return HTML.has(mimeType) ? undefined : notHtml(asked, mimeType || "of no known type")
}

export const judgeChallenge = ({ showsChallenge }: Survey): Shortfall | undefined =>
  showsChallenge ? BOT_WALL : undefined

export function judgeWall(asked: Asked, survey: Survey): Shortfall | undefined {
  const { url, loginPage } = asked
  const landed = new URL(survey.url)
  const hasMoved = landed.origin !== url.origin || routeOf(landed) !== routeOf(url)
  if (!hasMoved || isLoginAddress(url, loginPage)) return undefined
  return survey.loginForm !== undefined || isLoginAddress(landed, loginPage) ? wallFor(asked, landed) : undefined
}
