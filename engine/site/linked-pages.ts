import { MIMEType } from "node:util"
import { readBody } from "../../schemas/response-body.ts"
import { fetchRobotsFile, PRODUCT_TOKEN, type RobotsFile } from "../../schemas/robots-file.ts"
import type { CheckContext, Link, Linked } from "../../schemas/step.ts"
import type { Fetch } from "../network/fetch.ts"
import { cleanLink } from "./address.ts"
import { isDestructive } from "./destructive.ts"
import type { Site } from "./site.ts"

// The pages that a view links to, for checks that compare pages. No limit is shared between views, and only answers
// that would be the same another time are remembered. So what a view reads does not depend on the other views.

const MOST_FOR_A_VIEW = 6
const MOST_BYTES = 512 * 1024
const MOST_REMEMBERED_CHARACTERS = 8 * 2 ** 20
/** What an entry costs besides its text, so that empty ones are bounded too. */
const ENTRY_CHARACTERS = 2048
const ROBOTS_TIMEOUT_MS = 10_000

const BARRED: Linked = { status: "barred" }
const ABSENT: Linked = { status: "absent" }
const FAILED: Linked = { status: "failed" }

export interface LinkedPagesOptions {
  readonly site: Site
  /** The engine's GET as a user, kept to the addresses that `mayVisit`, on each redirect too. */
  readonly fetchAs: (user: string, mayVisit: (url: URL) => boolean) => Fetch
  /** Whether a source leaves the page out. */
  readonly isExcluded: (link: Link) => boolean
  /** False where a crawl has already said whether robots.txt holds. */
  readonly readsRobots: boolean
}

/** Makes `readLinked` for one check on one view. So many milliseconds after its first use, it fails. */
export type LinkedPages = (user: string, timeout: number) => CheckContext["readLinked"]

interface Reader {
  readonly fetch: Fetch
  readonly isAllowed: (url: URL) => boolean
}

async function pageOf(response: Response): Promise<Linked> {
  const { status, headers, url } = response
  const type = headers.get("content-type") ?? ""
  if (!response.ok || !/^\s*(text\/html|application\/xhtml\+xml)\s*(;|$)/i.test(type)) {
    await response.body?.cancel()
    return status >= 500 || status === 429 ? FAILED : ABSENT
  }
  const { bytes } = await readBody(response, MOST_BYTES)
  const { default: sniffEncoding } = await import("html-encoding-sniffer")
  const transportLayerEncodingLabel = new MIMEType(type).params.get("charset") ?? undefined
  const encoding = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: "UTF-8" })
  return { status: "read", url, html: new TextDecoder(encoding).decode(bytes) }
}

const weightOf = (linked: Linked): number => ENTRY_CHARACTERS + (linked.status === "read" ? linked.html.length : 0)

/** Forgets what was used longest ago. */
class Memory {
  readonly #pages = new Map<string, Linked>()
  #weight = 0

  get(key: string): Linked | undefined {
    const linked = this.#pages.get(key)
    if (linked) this.set(key, linked)
    return linked
  }

  set(key: string, linked: Linked): void {
    this.#forget(key)
    this.#pages.set(key, linked)
    this.#weight += weightOf(linked)
    for (const oldest of this.#pages.keys()) {
      if (this.#weight <= MOST_REMEMBERED_CHARACTERS) break
      this.#forget(oldest)
    }
  }

  #forget(key: string): void {
    const linked = this.#pages.get(key)
    if (linked) this.#weight -= weightOf(linked)
    this.#pages.delete(key)
  }
}

export function makeLinkedPages({ site, fetchAs, isExcluded, readsRobots }: LinkedPagesOptions): LinkedPages {
  const memory = new Memory()
  const readers = new Map<string, Promise<Reader>>()
  const isFit = (link: Link): boolean =>
    link.url.origin === site.start.origin && !isDestructive(link) && !isExcluded(link)

  function robotsFor(user: string): Promise<RobotsFile> {
    const signal = AbortSignal.timeout(ROBOTS_TIMEOUT_MS)
    const fetch = fetchAs(user, (url) => site.mayVisit(url) && !isDestructive({ url, name: "" }))
    return fetchRobotsFile({ site: site.start, fetch: (url) => fetch(new URL(url), signal) })
  }

  async function readerFor(user: string): Promise<Reader> {
    const robots = readsRobots ? await robotsFor(user) : undefined
    const isAllowed = ({ href }: URL): boolean =>
      robots === undefined || ("rules" in robots && robots.rules.isAllowed(href, PRODUCT_TOKEN) !== false)
    return { isAllowed, fetch: fetchAs(user, (url) => isFit({ url, name: "" }) && isAllowed(url)) }
  }

  return (user, timeout) => {
    let left = MOST_FOR_A_VIEW
    let deadline: AbortSignal | undefined

    async function read(url: URL, signal: AbortSignal): Promise<Linked> {
      const reader = readers.get(user) ?? readerFor(user)
      readers.set(user, reader)
      const { fetch, isAllowed } = await reader
      if (!isAllowed(url) || left-- <= 0) return BARRED
      const key = `${user}\n${site.keyOf(url)}`
      const linked: Linked = memory.get(key) ?? (await pageOf(await fetch(url, signal)))
      if (linked !== FAILED) memory.set(key, linked)
      return linked
    }

    return async ({ url: given, name }) => {
      const url = cleanLink(site.adopt(given))
      if (!isFit({ url, name })) return BARRED
      deadline ??= AbortSignal.timeout(timeout)
      return read(url, deadline).catch(() => FAILED)
    }
  }
}
