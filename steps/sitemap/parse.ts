import { Parser } from "htmlparser2"

export interface Parsed {
  /** Whether the entries are further sitemaps, and not pages. */
  readonly isIndex: boolean
  readonly entries: ReadonlyArray<string>
  /** Completes the sentence "The sitemap ...". The entries before the fault still count. */
  readonly fault?: string
}

/** Where each format keeps an address, by its root element. The protocol takes RSS and Atom feeds as sitemaps too. */
const ENTRY_PATHS = new Map([
  ["urlset", ["urlset", "url", "loc"]],
  ["sitemapindex", ["sitemapindex", "sitemap", "loc"]],
  ["rss", ["rss", "channel", "item", "link"]],
  ["feed", ["feed", "entry", "link"]],
])

/** Ten times what the protocol allows in a file. */
const MOST_ENTRIES = 500_000
const TOO_MANY = "has more than 500,000 entries, the limit for one file. Split it, and list the parts in an index."
/** The parser's time grows with the square of the depth. */
const DEEPEST = 64

const refuse = (fault: string): Parsed => ({ isIndex: false, entries: [], fault })

function parseXml(text: string): Parsed {
  const entries: Array<string> = []
  const open: Array<string> = []
  let root: string | undefined
  let prefix = ""
  let entry = ""
  let closed = false
  let excess: string | undefined
  const stop = (fault: string): void => {
    excess = fault
    parser.pause()
  }
  // An extension's elements, such as `image:loc`, have another prefix than the root has.
  const inEntry = (): boolean => {
    const path = ENTRY_PATHS.get(root ?? "")
    return path?.length === open.length && path.every((name, level) => open[level] === prefix + name)
  }
  const parser = new Parser(
    {
      onopentag(name, { href = "", rel = "alternate" }) {
        if (root === undefined) {
          prefix = name.slice(0, name.indexOf(":") + 1)
          root = name.slice(prefix.length)
        }
        open.push(rel === "alternate" ? name : "")
        if (inEntry()) entry = href
        closed = false
        if (open.length > DEEPEST) stop(`is nested more than ${DEEPEST} levels deep, the limit. Generate it again.`)
      },
      ontext(part) {
        if (inEntry()) entry += part
      },
      onclosetag() {
        if (inEntry()) entries.push(entry.trim())
        if (entries.length > MOST_ENTRIES) stop(TOO_MANY)
        open.pop()
        closed = open.length === 0
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  )
  // Not `end`, which would close whatever is open, and so make an entry of half an address.
  parser.write(text)

  if (root?.toLowerCase() === "html" || /^<!doctype html/i.test(text)) {
    return refuse("is an HTML page, such as a login or an error page. Check that the site serves a sitemap there.")
  }
  if (root !== undefined && !ENTRY_PATHS.has(root)) {
    return refuse("is neither a <urlset>, a <sitemapindex> nor a feed. Check that the site serves a sitemap there.")
  }
  if (excess !== undefined) return refuse(excess)
  const fault = closed ? undefined : "breaks off before its end, so pages may be missing. Generate it again."
  return { isIndex: root === "sitemapindex", entries, fault }
}

function parseLines(text: string): Parsed {
  const lines = text.split(/[\r\n]+/, MOST_ENTRIES + 1).map((line) => line.trim())
  if (lines.length > MOST_ENTRIES) return refuse(TOO_MANY)
  const entries = lines.filter((line) => /^(https?:\/)?\//i.test(line))
  const others = lines.filter((line) => line !== "" && !line.startsWith("#")).length - entries.length
  const fault = others > 0 ? "has lines that are no address. It must be XML, or one address a line." : undefined
  return { isIndex: false, entries, fault }
}

export function parseSitemap(text: string): Parsed {
  if (text.includes("\0")) return refuse("is not UTF-8 text: it may be UTF-16, or a binary file. Save it as UTF-8.")
  const content = text.trim()
  const parsed = content.startsWith("<") ? parseXml(content) : parseLines(content)
  // Such an address would only be skipped as a dead link.
  if (parsed.entries.some((entry) => entry.includes("\uFFFD")))
    return { ...parsed, fault: "has addresses that are not UTF-8 text. Save it as UTF-8." }
  if (parsed.fault !== undefined || parsed.entries.length > 0) return parsed
  return refuse("is empty. Fill it, or list the pages with `crawl` or `pages`.")
}
