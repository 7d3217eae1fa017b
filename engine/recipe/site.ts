import fs from "node:fs"
import path from "node:path"
import { HTML_FILE, withScheme } from "../site/typed.ts"
import type { Report } from "./problems.ts"
import type { SiteSource } from "./recipe.ts"
import { isText, mapTexts, show, type Value } from "./value.ts"

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i

function webAddress(text: string): URL | undefined {
  const url = /^https?:\/\//i.test(text) ? URL.parse(text) : null
  return url ?? undefined
}

/** For an address that lacks only its scheme. */
function schemeAdvice({ content, template }: Value<string>): string | undefined {
  const address = withScheme(content)
  if (address === undefined) return undefined
  return template === undefined
    ? `An address needs its scheme: ${address}`
    : "An address starts with http:// or https://"
}

export function resolveSite(site: Value<string>, folder: string, report: Report): SiteSource | undefined {
  const refuse = (fault: string): undefined => {
    report(`The site, ${show(site)}, ${fault}`, site.place)
  }
  const text = site.content.trim()
  if (text === "") return refuse("is blank. Give an address, a folder or an HTML file.")
  const url = webAddress(text)
  if (url) return { url: url.href }
  if (HAS_SCHEME.test(text))
    return refuse("is not a valid http or https address. For a folder or a file, give its path.")

  const target = path.resolve(folder, text)
  if (!fs.existsSync(target)) {
    const advice = schemeAdvice(site) ?? "Check the path, or build the site first."
    return refuse(`is not an http or https address, and no folder or file has that path. ${advice}`)
  }
  if (fs.statSync(target).isDirectory()) return { root: target, start: "/" }
  if (!HTML_FILE.test(target)) return refuse("is not an HTML file. Name a file that ends in .html, or its folder.")
  return { root: path.dirname(target), start: `/${encodeURIComponent(path.basename(target))}` }
}

/** The origin that an item of `allow` names. */
export function resolveOrigin(item: Value<string>, report: Report): string | undefined {
  const url = webAddress(item.content.trim())
  if (url && url.href === `${url.origin}/` && !url.host.includes("*")) return url.origin
  const advice = url ? "An origin has no path, user or wildcard." : (schemeAdvice(item) ?? "")
  report(`allow takes origins, such as https://pay.example.com, not ${show(item)}. ${advice}`.trim(), item.place)
  return undefined
}

const originOf = (site: Value | undefined): string | undefined =>
  site && isText(site) ? webAddress(site.content.trim())?.origin : undefined

export const isOnOriginOf = (site: Value | undefined, address: string): boolean =>
  originOf(site) !== undefined && originOf(site) === webAddress(address)?.origin

/** Moves the absolute addresses on the origin of the recipe's own site to the site that replaces it. */
export function moveAddresses(options: Value, from: Value | undefined, to: SiteSource): Value {
  const oldOrigin = originOf(from)
  if (oldOrigin === undefined) return options
  return mapTexts(options, (text) => {
    // The rest stays as written, since it may be a glob.
    const [, start = "", rest = ""] = /^(https?:\/\/[^/?#]+)(.*)$/is.exec(text.content) ?? []
    if (webAddress(start)?.origin !== oldOrigin) return text
    // A folder has no origin until it is served.
    const content = "url" in to ? new URL(to.url).origin + rest : `/${rest.replace(/^\/+/, "")}`
    return { ...text, content }
  })
}
