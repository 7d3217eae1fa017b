import { hash } from "node:crypto"
import { readBody } from "../../schemas/response-body.ts"
import { BODY_BUFFERS } from "../browser/received.ts"
import { makeGet, type Get } from "../network/fetch.ts"
import type { Gateway } from "../network/gateway.ts"
import { asksToWait, type Pace } from "../network/pace.ts"
import type { Site } from "../site/site.ts"
import { digestOfHead, variesBeyond, type Resource } from "./resources.ts"

type Fetched = Pick<Resource, "head" | "body"> | undefined

/** As many as a browser asks of one host at a time. */
const AT_ONCE = 6
/** So many answers are remembered. Those that many pages ask for are the last to go. */
const MOST_SHARED = 5000

const isSame = (resource: Resource, fetched: Fetched): boolean =>
  fetched?.head === resource.head && (resource.body === undefined || fetched.body === resource.body)

const keyOf = ({ address, askedWith }: Resource): string => JSON.stringify([address, askedWith])

/** Tells whether resources are what they were, by their content and with no browser. A fault counts as a change. */
export class Refetcher {
  readonly #site: Site
  readonly #gateway: Gateway
  readonly #pace: Pace
  readonly #timeout: number
  /** What pages share is fetched once in a run. */
  readonly #shared = new Map<string, Promise<Fetched>>()
  #get: Promise<Get> | undefined
  /** A request has met what may be a passing fault, so a page that fails its proof may pass it another day. */
  hasMetFault = false

  constructor(site: Site, gateway: Gateway, pace: Pace, timeout: number) {
    this.#site = site
    this.#gateway = gateway
    this.#pace = pace
    this.#timeout = timeout
  }

  async #fetch({ address, askedWith }: Resource): Promise<Fetched> {
    if (!askedWith) return undefined
    const get = await (this.#get ??= makeGet({ gateway: this.#gateway, headersFor: () => ({}) }))
    try {
      const response = await get(this.#site.urlOf(address), AbortSignal.timeout(this.#timeout), askedWith)
      const { status, headers } = response
      if (asksToWait(status)) this.#pace.hold(headers.get("retry-after") ?? undefined, 0)
      this.hasMetFault ||= asksToWait(status) || status >= 500
      const { bytes } = await readBody(response, BODY_BUFFERS.maxResourceBufferSize + 1)
      if (headers.has("set-cookie") || variesBeyond(askedWith, headers.get("vary") ?? "")) return undefined
      return { head: digestOfHead({ status, headers: Object.fromEntries(headers) }), body: hash("sha256", bytes) }
    } catch {
      this.hasMetFault = true
      return undefined
    }
  }

  async #isUnchanged(resource: Resource): Promise<boolean> {
    const key = keyOf(resource)
    const fetching = this.#shared.get(key) ?? this.#fetch(resource)
    this.#shared.delete(key)
    this.#shared.set(key, fetching)
    if (this.#shared.size > MOST_SHARED) this.#shared.delete(this.#shared.keys().next().value as string)
    return isSame(resource, await fetching)
  }

  async areUnchanged(resources: ReadonlyArray<Resource>): Promise<boolean> {
    for (let from = 0; from < resources.length; from += AT_ONCE) {
      const verdicts = await Promise.all(resources.slice(from, from + AT_ONCE).map((each) => this.#isUnchanged(each)))
      if (verdicts.includes(false)) return false
    }
    return true
  }

  /** The page itself is not asked for where another has shown that one of its resources has changed. */
  async isPageUnchanged([page, ...rest]: ReadonlyArray<Resource>, signal: AbortSignal): Promise<boolean> {
    if (!page || !(await this.areUnchanged(rest.filter((each) => this.#shared.has(keyOf(each)))))) return false
    await this.#pace.turn(signal)
    return isSame(page, await this.#fetch(page)) && this.areUnchanged(rest)
  }
}
