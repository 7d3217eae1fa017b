import type { Survey } from "../browser/page/survey.ts"
import type { Request } from "../browser/traffic.ts"
import { WITHHELD } from "../network/blocks.ts"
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
  /** The page answers a form that the recipe's own actions have submitted. */
  readonly isSubmitted?: boolean
}

const HTML = new Set(["text/html", "application/xhtml+xml"])
const LOGIN_PATH = /[/#!](wp-)?(log[-_]?[io]n|sign[-_]?[io]n|sessions?\/new)(\.\w+)?$/i
/** A redirect to one of these is the start of a login. Asked for, it may as well be a page of settings. */
const SIGN_ON_PATH = /[/#!](sso|saml2?|oauth2?|authori[sz]e|authenticate)(\.\w+)?$/i

const routeOf = (url: URL): string => (url.pathname + url.hash.replace(/\?.*/, "")).replace(/\/$/, "")

const isSameRoute = (a: URL, b: URL): boolean => a.origin === b.origin && routeOf(a) === routeOf(b)

/** Whether one who asks for this address wants to see a login. */
export const isLoginPage = (url: URL, loginPage?: URL): boolean =>
  LOGIN_PATH.test(routeOf(url)) || (loginPage !== undefined && isSameRoute(url, loginPage))

/** Whether one who is sent to this address is being asked to sign in. */
export const startsLogin = (url: URL): boolean => LOGIN_PATH.test(routeOf(url)) || SIGN_ON_PATH.test(routeOf(url))

/** Whether a page as shown is a login, and whether its form stands at an address that is not meant to have one. */
export function loginShownBy({ url, loginForm }: Survey, loginPage?: URL): { isLogin: boolean; isWall: boolean } {
  const hasForm = loginForm !== undefined
  const isMeant = isLoginPage(new URL(url), loginPage)
  return { isLogin: hasForm || isMeant, isWall: hasForm && !isMeant }
}

/** An address for a message. Its query may hold a token. */
export const withoutQuery = (url: URL): string => url.origin + url.pathname

export const wall = (how: string): Shortfall => ({
  reason:
    `A login wall stands in the page's place: ${how}. ` +
    'Add an "auth" step for a user who may see it, replace a saved login that has expired, or exclude the page.',
  doubtsLogin: true,
  isWall: true,
})

/** A wall is only to be expected by a visitor who follows a link. */
export const wallFor = ({ isVisitor, isNamed }: Pick<Asked, "isVisitor" | "isNamed">, how: string): Shortfall =>
  isVisitor && !isNamed ? { skip: "forbidden", reason: `It asks a signed-out visitor to sign in: ${how}.` } : wall(how)

const BOT_WALL: Shortfall = {
  reason:
    'A bot wall stands in the page\'s place. Let the audit through it, for example by a header in an "auth" step.',
}

/** What a discovered page is skipped for fails a page that was asked for by name. */
const leftOut = ({ isNamed }: Asked, shortfall: Shortfall): Shortfall =>
  isNamed ? { ...shortfall, skip: undefined } : shortfall

export const notHtml = (what: string): Shortfall => ({ skip: "not-html", reason: `It is ${what}, not an HTML page.` })

export function judgeDeparture(asked: Asked, to: URL): Shortfall {
  if (startsLogin(to) || to.searchParams.has("redirect_uri") || to.searchParams.has("SAMLRequest")) {
    return wallFor(asked, `it leads to ${withoutQuery(to)}`)
  }
  const reason = `It leads to ${withoutQuery(to)}, outside the site. To audit that, add ${to.origin} to "allow".`
  return leftOut(asked, { skip: "elsewhere", reason, doubtsLogin: true })
}

/** Rails, Laravel and others show a form again, with its validation errors, under one of these statuses. */
export const rejectsForm = ({ isSubmitted }: Asked, { status, mimeType }: NonNullable<Request["response"]>): boolean =>
  isSubmitted === true && (status === 400 || status === 422) && HTML.has(mimeType)

export function judgeResponse(
  asked: Asked,
  { status, mimeType, headers }: NonNullable<Request["response"]>,
): Shortfall | undefined {
  const answer = `The server answered ${status}`
  if (headers["cf-mitigated"] === "challenge" || headers["x-amzn-waf-action"] !== undefined) return BOT_WALL
  if (headers[WITHHELD]) return leftOut(asked, { skip: "forbidden", reason: `It is not served: ${headers[WITHHELD]}.` })
  if (asksToWait(status)) {
    const reason = `${answer}. Run again later, or set a rateLimit.`
    return { reason, retry: "soon", slowDown: { retryAfter: headers["retry-after"] } }
  }
  if (status >= 500 || status === 408) return { reason: `${answer}. Mend the page, or run again.`, retry: "soon" }
  if (status === 401 || status === 403) {
    const reason = `${answer}: access is refused. To audit it, add an "auth" step for a user who may see it.`
    const isUnauthorized = status === 401
    return leftOut(asked, { skip: "forbidden", reason, doubtsLogin: true, isWall: isUnauthorized, isUnauthorized })
  }
  // Many an application answers 404 for what a signed-out visitor may not know of.
  if (status >= 300)
    return leftOut(asked, {
      skip: "dead",
      httpStatus: status,
      reason: `${answer}. Mend the address.`,
      doubtsLogin: true,
    })
  if (status === 204 || status === 205) return notHtml(`an empty answer (${status})`)
  return HTML.has(mimeType) ? undefined : notHtml(mimeType || "of no known type")
}

export const judgeChallenge = ({ showsChallenge }: Survey): Shortfall | undefined =>
  showsChallenge ? BOT_WALL : undefined

export function judgeWall(asked: Asked, survey: Survey): Shortfall | undefined {
  const landed = new URL(survey.url)
  if (isLoginPage(asked.url, asked.loginPage)) return undefined
  // Where pages are told apart by their queries, `?page=orders` may lead to `?page=login`.
  const hasMoved = !isSameRoute(landed, asked.url) || (asked.url.search !== "" && landed.search !== asked.url.search)
  const isLogin = survey.loginForm !== undefined || (startsLogin(landed) && !isSameRoute(landed, asked.url))
  return hasMoved && isLogin ? wallFor(asked, `it leads to ${withoutQuery(landed)}`) : undefined
}
