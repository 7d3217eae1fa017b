import { fetchRobotsFile } from "../../schemas/robots-file.ts"
import type { SourceContext, StepContext } from "../../schemas/step.ts"
import { isWeb } from "../../schemas/web.ts"
import { download } from "./download.ts"
import { parseSitemap } from "./parse.ts"

/** Ends an index that makes up children for ever. */
const MAX_SITEMAPS = 1000
const MAX_PAGES = 1_000_000
const AT_ONCE = 4

type Context = SourceContext & StepContext

export interface Listing {
  /** Each page's address, and that of the first sitemap that lists it. */
  readonly pages: ReadonlyMap<string, string>
  readonly gaps: ReadonlyArray<string>
  readonly notices: ReadonlyArray<string>
}

/** What one file names. */
interface Contents {
  readonly url: string
  readonly isIndex: boolean
  readonly entries: ReadonlyArray<URL>
  readonly gaps: ReadonlyArray<string>
}

function resolveAll(entries: ReadonlyArray<string>, base: string, subject: string): Pick<Contents, "entries" | "gaps"> {
  const urls: Array<URL> = []
  const invalid: Array<string> = []
  for (const entry of entries) {
    const url = entry === "" ? null : URL.parse(entry, base)
    if (url && isWeb(url)) urls.push(url)
    else invalid.push(entry)
  }
  const gaps = invalid.slice(0, 1).map((first) => {
    const more = invalid.length > 1 ? `, and ${invalid.length - 1} more like it` : ""
    return `${subject} names ${JSON.stringify(first.slice(0, 100))}, which is no web address${more}. Correct that.`
  })
  return { entries: urls, gaps }
}

async function readSitemap(url: string, { fetch }: Context): Promise<Contents> {
  const subject = `The sitemap ${url}`
  const file = await download(url, fetch)
  if ("fault" in file) return { url, isIndex: false, entries: [], gaps: [`${subject} ${file.fault}`] }
  const { isIndex, entries, fault } = parseSitemap(file.text)
  const resolved = resolveAll(entries, file.finalUrl, subject)
  const gaps = fault === undefined ? resolved.gaps : [`${subject} ${fault}`, ...resolved.gaps]
  return { url, isIndex, entries: resolved.entries, gaps }
}

/** robots.txt, read as an index of sitemaps. */
async function discover(context: Context): Promise<Contents> {
  const file = await fetchRobotsFile(context)
  const named = "rules" in file ? file.rules.getSitemaps() : []
  const { entries, gaps } = resolveAll(named.length > 0 ? named : ["/sitemap.xml"], file.url, file.url)
  if ("rules" in file) return { url: file.url, isIndex: true, entries, gaps }
  const gap = `${file.url} could not be read for its sitemaps. ${file.unreachable} Name them in the sitemap step.`
  return { url: file.url, isIndex: true, entries, gaps: [gap] }
}

/** Reads the sitemaps at `urls`, or else the site's own, and all that their indexes name. */
export async function listPages(urls: ReadonlyArray<string> | undefined, context: Context): Promise<Listing> {
  const { site, signal } = context
  const given = resolveAll(urls ?? [], site.href, "The sitemap step")
  const sitemaps = new Set(given.entries.map(({ href }) => href))
  const pages = new Map<string, string>()
  const gaps = [...given.gaps]
  const movedFrom = new Set<string>()

  const add = (contents: Contents): void => {
    const isOwn = new URL(contents.url).origin === site.origin
    for (const { origin, pathname, search, hash } of contents.entries) {
      if (isOwn && origin !== site.origin) movedFrom.add(origin)
      const address = (isOwn ? site.origin : origin) + pathname + search
      if (contents.isIndex) sitemaps.add(address)
      else if (!pages.has(address + hash)) pages.set(address + hash, contents.url)
    }
    gaps.push(...contents.gaps)
  }

  if (urls === undefined) add(await discover(context))
  let read = 0
  while (read < Math.min(sitemaps.size, MAX_SITEMAPS) && pages.size <= MAX_PAGES) {
    signal.throwIfAborted()
    const batch = [...sitemaps.values().take(MAX_SITEMAPS).drop(read).take(AT_ONCE)]
    // Added in the order of the index, whichever answers first.
    for (const contents of await Promise.all(batch.map((url) => readSitemap(url, context)))) add(contents)
    read += batch.length
  }

  const [first] = sitemaps
  if (sitemaps.size > MAX_SITEMAPS) {
    gaps.push(`${first} leads to more than ${MAX_SITEMAPS} sitemaps, the most that are read. Name fewer in the step.`)
  } else if (read < sitemaps.size) {
    gaps.push(`${first} leads to more than 1,000,000 pages, the most that are read. Name fewer sitemaps in the step.`)
  } else if (pages.size === 0 && gaps.length === 0) {
    gaps.push(`The sitemap ${first} leads only to indexes, and to no page. Name a sitemap that lists pages.`)
  }
  const origins = [...movedFrom].slice(0, 3).join(", ") + (movedFrom.size > 3 ? " and others" : "")
  const notices = movedFrom.size > 0 ? [`The sitemap names ${origins}. Its paths are audited on ${site.origin}.`] : []
  return { pages, gaps, notices }
}
