import { isIP } from "node:net"
import { unescape } from "node:querystring"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { isWeb } from "../../schemas/web.ts"
import { CurbcutError } from "../errors.ts"
import type { Gateway } from "../network/gateway.ts"
import { bareHost } from "../network/hosts.ts"
import type { Pace } from "../network/pace.ts"
import type { SiteSource } from "../recipe/recipe.ts"
import { pageKey, withoutCredentials } from "./address.ts"
import { isSameButForWww, originsOf } from "./preflight.ts"

export interface Site {
  readonly start: URL
  /** The folder, when one is served. */
  readonly served?: string
  /** What the start address held, decoded. */
  readonly credentials?: { readonly username: string; readonly password: string }
  /** Whether the run may go there: the site's origin, those that redirected to it, and `allow`. */
  readonly mayVisit: (url: URL) => boolean
  /** Whether a resource is the site's own, rather than a third party's. */
  readonly isOwn: (url: URL) => boolean
  /** What is stored: the path, query and hash on the site's origin, else the absolute address. */
  readonly addressOf: (url: URL) => string
  /** The inverse of `addressOf`, on this run's origin. */
  readonly urlOf: (address: string) => URL
  /** A page's identity, free of the site's host and port. */
  readonly keyOf: (url: URL) => string
  /** Moves an address from the site's http, https and www twins to its origin. Others are left alone. */
  readonly adopt: (url: URL) => URL
}

export interface SiteOptions {
  readonly allow: ReadonlyArray<string>
  readonly gateway: Gateway
  readonly pace: Pace
}

export const openSite: (source: SiteSource, options: SiteOptions) => Effect.Effect<Site, CurbcutError, Scope> =
  Effect.fnUntraced(function* (source, { allow, gateway, pace }) {
    if ("root" in source) {
      const { serveFolder } = yield* Effect.promise(() => import("./folder.ts"))
      const origin = yield* serveFolder(source.root, source.start === "/" ? undefined : unescape(source.start))
      gateway.setSite(new URL(origin), allow)
      return yield* siteAt(new URL(origin + source.start), [origin], allow, source.root)
    }

    const given = URL.parse(source.url)
    if (given === null || !isWeb(given)) {
      return yield* new CurbcutError({ message: 'The "site" is not a web address. Start it with https:// or http://.' })
    }
    gateway.setSite(given, allow)
    const origins = yield* originsOf(withoutCredentials(given), gateway, pace)
    const start = new URL((origins.at(-1) ?? given.origin) + localPartOf(given))
    const site = yield* siteAt(start, origins, allow)
    if (given.username === "" && given.password === "") return site
    return { ...site, credentials: { username: unescape(given.username), password: unescape(given.password) } }
  })

const siteAt = Effect.fnUntraced(function* (
  start: URL,
  origins: ReadonlyArray<string>,
  allow: ReadonlyArray<string>,
  served?: string,
): Effect.fn.Return<Site> {
  const allowed = new Set(allow.map((origin) => new URL(origin).origin))
  const isSameDomain = yield* Effect.promise(() => sameDomainAs(start.hostname))
  const isOnSite = (url: URL): boolean => isWeb(url) && url.origin === start.origin

  // Joined as text: resolved against a base, a path that starts with `//` would name another host.
  const onSite = (localPart: string): URL => new URL(start.origin + localPart)

  function isTwin(url: URL): boolean {
    if (origins.includes(url.origin)) return true
    // An origin that the recipe names is a site of its own, however it is spelt.
    return isSameButForWww(url, start) && url.port === start.port && !allowed.has(url.origin)
  }

  const adopt = (url: URL): URL => (isWeb(url) && isTwin(url) ? onSite(localPartOf(url)) : url)

  function keyOf(url: URL): string {
    if (isOnSite(adopt(url))) return pageKey(url, { served: served !== undefined })
    return isWeb(url) ? url.origin + pageKey(url) : withoutCredentials(url).href
  }

  return {
    start,
    ...(served === undefined ? {} : { served }),
    mayVisit: (url) => isWeb(url) && (origins.includes(url.origin) || allowed.has(url.origin)),
    isOwn: (url) => allowed.has(url.origin) || isSameDomain(url.hostname),
    addressOf: (url) => (isOnSite(url) ? localPartOf(url) : withoutCredentials(url).href),
    urlOf: (address) => (address.startsWith("/") ? onSite(address) : new URL(address, start)),
    keyOf,
    adopt,
  }
})

/** Path, query and hash, with a bare `?` or `#` kept. */
function localPartOf(url: URL): string {
  return withoutCredentials(url).href.slice(url.origin.length)
}

async function sameDomainAs(host: string): Promise<(other: string) => boolean> {
  // An IP address has no domain, and most runs on one are short: they do not pay for loading the public suffix list.
  if (isIP(bareHost(host)) !== 0) return (other) => other === host
  const { getDomain } = await import("tldts")
  // With private domains, two customers of one host, as on github.io, are strangers.
  const domainOf = (name: string): string => getDomain(name, { allowPrivateDomains: true }) ?? name
  const domain = domainOf(host)
  return (other) => domainOf(other) === domain
}
