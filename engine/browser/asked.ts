import type { CDPSession } from "playwright"
import { isWeb } from "../../schemas/web.ts"
import { type Block, departure, MOST_BLOCKS } from "../network/blocks.ts"
import type { TrafficRules } from "./traffic.ts"

interface GuardRules extends Pick<TrafficRules, "blockOf"> {
  readonly mayVisit: (url: URL) => boolean
}

/** The origins that a tab's pages have asked for. The guard sees connections alone, and cannot tell whose they are. */
export class AskedOrigins {
  readonly #rules: GuardRules
  readonly #asked = new Set<string>()
  readonly #departures = new Map<string, Block>()

  constructor(session: CDPSession, topId: string, rules: GuardRules) {
    this.#rules = rules
    const ask = (address: string): void => {
      const [origin] = /^(http|ws)s?:\/\/[^/]+/.exec(address) ?? []
      if (origin !== undefined) this.#asked.add(origin)
    }
    const leaveFor = (address: string): void => {
      const url = URL.parse(address)
      if (!url || !isWeb(url) || rules.mayVisit(url) || this.#departures.size >= MOST_BLOCKS) return
      this.#departures.set(url.origin, departure(url))
    }
    session.on("Network.requestWillBeSent", ({ request }) => ask(request.url))
    session.on("Network.webSocketCreated", ({ url }) => ask(url))
    session.on("Fetch.requestPaused", ({ frameId, resourceType, request }) => {
      if (resourceType === "Document" && frameId === topId) leaveFor(request.url)
    })
    session.on("Page.frameNavigated", ({ frame }) => {
      if (frame.id === topId) leaveFor(frame.url)
    })
    session.on("Page.windowOpen", ({ url }) => leaveFor(url))
    session.on("Page.frameRequestedNavigation", ({ url, disposition }) => {
      if (disposition === "newTab" || disposition === "newWindow") leaveFor(url)
    })
  }

  /** What has been blocked since the last call. */
  takeBlocks(): Array<Block> {
    const urls = [...this.#asked].flatMap((origin) => URL.parse(origin) ?? [])
    const blocks = [...urls.flatMap((url) => this.#rules.blockOf(url) ?? []), ...this.#departures.values()]
    this.#asked.clear()
    this.#departures.clear()
    return blocks.slice(0, MOST_BLOCKS)
  }
}
