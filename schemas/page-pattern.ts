import { unescape } from "node:querystring"
import picomatch from "picomatch"
import type { Skip } from "./step.ts"

// Page patterns, as every step reads them: `[ORIGIN]PATH[?QUERY][#ROUTE]`, where `*`, `**` and `{a,b}` are wild.

export type PageMatcher = (url: URL) => boolean

const PARTS = /^(?<origin>https?:\/\/[^/?#]+)?(?<path>[^?#]*)(?:\?(?<query>[^#]*))?(?:#(?<route>.*))?$/is

/** The start of `*.pdf`, which means such a file in any folder, as it does to git. */
const BARE_SUFFIX = /^\*+(?=\.[^/]*$)/

/** What picomatch would take for syntax, though in an address it is text: `/wiki/Mercury_(planet)`. */
const LITERAL = /[\\()[\]!+@|^$?"]/g

/** A slash that does not end a segment. It has no other use in an address. */
const INNER_SLASH = "\u2215"

const decode = (text: string): string => unescape(text).normalize().replaceAll("/", INNER_SLASH)

/** One spelling for a path. Its head keeps picomatch from treating an empty or dotted start specially. */
function spell(path: string): string {
  return ["page", ...path.split("/").filter(Boolean).map(decode)].join("/")
}

function glob(pattern: string): (text: string) => boolean {
  const source = pattern.replaceAll(LITERAL, (character) => `\\x${character.charCodeAt(0).toString(16)}`)
  const expression = picomatch.makeRe(source, { dot: true, windows: false, fastpaths: false, flags: "s" })
  return (text) => expression.test(text)
}

function pathMatcher(pattern: string): (path: string) => boolean {
  // To picomatch, the stars of `/admin**` would stop at a slash.
  const spelt = spell(pattern).replace(/(?<!\/)\*\*$/, "*/**")
  // picomatch lets `a/**` match `a`, but not `*/**`.
  const globs = [spelt, spelt.replace(/\/\*\*$/, "")].map(glob)
  return (path) => globs.some((matches) => matches(spell(path)))
}

/** Each parameter of the pattern must be there, in any order and among any others. */
function queryMatcher(pattern: string): (query: string) => boolean {
  const parameter = (name: string, value: string): string => `${name}=${value}`.normalize().replaceAll("/", INNER_SLASH)
  const wanted = [...new URLSearchParams(pattern)].map(([name, value]) => glob(`?${parameter(name, value || "*")}`))
  return (query) => {
    const present = [...new URLSearchParams(query)].map(([name, value]) => `?${parameter(name, value)}`)
    return wanted.every((matches) => present.some(matches))
  }
}

/** The path and query of a hash route. An anchor, such as `#top`, has neither. */
function routeOf(hash: string): { path: string; query: string } {
  const [, path = "", query = ""] = /^#!?(\/[^?]*|(?<=!)[^?]*)(?:\?(.*))?$/s.exec(hash) ?? []
  return { path, query }
}

function routeMatcher(pattern: string): (hash: string) => boolean {
  const wanted = routeOf(`#!${pattern.replace(/^!/, "")}`)
  const matchesPath = pathMatcher(wanted.path)
  const matchesQuery = queryMatcher(wanted.query)
  return (hash) => {
    const { path, query } = routeOf(hash)
    return matchesPath(path) && matchesQuery(query)
  }
}

function absolutePath(path: string, site: URL): string {
  if (path === "") return site.pathname
  if (path.startsWith("/") || path.startsWith("**")) return path
  return new URL(`./${path}`, site).pathname
}

function compile(pattern: string, site: URL): PageMatcher {
  const { origin, path = "", query = "", route } = PARTS.exec(pattern.trim().replace(BARE_SUFFIX, "**/*"))?.groups ?? {}
  const anywhere = origin === undefined && path.startsWith("**")
  const wantedOrigin = origin === undefined ? site.origin : (URL.parse(origin)?.origin ?? origin)
  const matchesOrigin = glob(decode(wantedOrigin))
  const matchesPath = pathMatcher(origin === undefined ? absolutePath(path, site) : path)
  const matchesQuery = queryMatcher(query)
  // Else `/` would stand for every page of an application that routes by hash.
  const matchesRoute = routeMatcher(route ?? (path.endsWith("**") ? "**" : ""))
  return (url) =>
    (anywhere || matchesOrigin(decode(url.origin))) &&
    matchesPath(url.pathname) &&
    matchesQuery(url.search) &&
    matchesRoute(url.hash)
}

/** Whether a page matches any of the patterns. */
export function pageMatcher(patterns: ReadonlyArray<string>, site: URL): PageMatcher {
  const matchers = patterns.map((pattern) => compile(pattern, site))
  return (url) => matchers.some((matches) => matches(url))
}

export interface PageChoice {
  readonly include?: ReadonlyArray<string>
  readonly exclude?: ReadonlyArray<string>
}

/** Why the `include` and `exclude` of the step named `step` leave a page out, if they do. */
export function pageFilter(step: string, choice: PageChoice, site: URL): (url: URL) => Skip | undefined {
  const { include, exclude = [] } = choice
  const included = include && pageMatcher(include, site)
  const exclusions = exclude.map((pattern) => ({
    matches: compile(pattern, site),
    reason: `It matches ${pattern} in the ${step} step's \`exclude\`. Remove or narrow that pattern to audit it.`,
  }))
  const notIncluded = `It matches nothing in the ${step} step's \`include\`. Add a pattern there to audit it.`
  return (url) => {
    const exclusion = exclusions.find(({ matches }) => matches(url))
    if (exclusion) return { cause: "excluded", reason: exclusion.reason }
    return included && !included(url) ? { cause: "excluded", reason: notIncluded } : undefined
  }
}
