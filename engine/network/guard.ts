import type { Blocked } from "../../schemas/results.ts"
import { bareHost, endpointOf, endpointOfUrl } from "./hosts.ts"
import { isMorePrivate, type Reach, REACHES, reachOf } from "./reach.ts"

/** A connection that the guard does not allow. Its message is a clause in plain words. */
export class Refusal extends Error {
  readonly rule: Exclude<Blocked["cause"], "elsewhere">

  constructor(rule: Refusal["rule"], message: string) {
    super(message)
    this.rule = rule
  }
}

/** Gives the addresses of a host, or none if only a proxy can tell. */
export type Locate = (host: string, port: number) => Promise<ReadonlyArray<string>>

/** These are known by name, for when only a proxy resolves them. */
const METADATA_NAME = /^(metadata(\.google\.internal|\.goog)?|instance-data(\.[\w.-]*internal)?)\.?$/

const leastPrivate = (addresses: ReadonlyArray<string>): Reach =>
  REACHES.find((reach) => addresses.some((address) => reachOf(address) === reach)) ?? "public"

const forbidden = (host: string): Refusal =>
  new Refusal("forbidden", `${host} is a link-local, multicast or cloud metadata address, which no run may reach`)

export const notAllowed = (host: string, port: number): Refusal =>
  new Refusal(
    "not-allowed",
    `${endpointOf(host, port)} is not on loopback, and no person has let assistants reach it with "curbcut allow ORIGIN"`,
  )

/** The policy for every connection of a run. Until it has a site, it lets only public addresses through. */
export class Guard {
  readonly #locate: Locate
  readonly #ownPort: number
  /** For the site and each origin in `allow`: how private it was when it was first resolved. */
  readonly #named = new Map<string, Reach | undefined>()
  #site: { readonly host: string; readonly port: number } | undefined

  /** `ownPort` is the gateway's, on loopback. */
  constructor(locate: Locate, ownPort: number) {
    this.#locate = locate
    this.#ownPort = ownPort
  }

  setSite(host: string, port: number, allow: ReadonlyArray<string>): void {
    this.#site = { host: bareHost(host), port }
    for (const origin of allow) this.#named.set(endpointOfUrl(new URL(origin)), undefined)
    this.#named.set(endpointOf(host, port), undefined)
  }

  /**
   * Those of a host's addresses that may be connected to. With `isAllOrNone`, which is for when a proxy picks the
   * address, one that may not is enough for a `Refusal`.
   */
  async admit(
    host: string,
    port: number,
    addresses: ReadonlyArray<string>,
    isAllOrNone: boolean,
  ): Promise<Array<string>> {
    if (addresses.length === 0 && METADATA_NAME.test(host)) throw forbidden(host)
    const named = this.#fix(endpointOf(host, port), addresses)
    const site = await this.#siteReach()
    const refusals = addresses.map((address) => this.#judge(host, port, reachOf(address), named, site))
    const admitted = addresses.filter((_, index) => refusals[index] === undefined)
    const refusal = refusals.find((each) => each !== undefined)
    if (refusal && (isAllOrNone || admitted.length === 0)) throw refusal
    return admitted
  }

  #judge(host: string, port: number, reach: Reach, named: Reach | undefined, site: Reach): Refusal | undefined {
    const endpoint = endpointOf(host, port)
    if (reach === "forbidden") return forbidden(host)
    if (reach === "loopback" && port === this.#ownPort) {
      return new Refusal("forbidden", `${endpoint} is Curbcut's own gateway, which no page may reach`)
    }
    const isSite = host === this.#site?.host && port === this.#site.port
    // A site that turned less private would bring a stranger's pages into the network that it was first seen in.
    const hasMoved = isSite ? reach !== site : named && isMorePrivate(reach, named) && isMorePrivate(reach, site)
    if (hasMoved) return new Refusal("rebound", `${host} was a ${named} address, and now resolves to a ${reach} one`)
    if (named !== undefined || !isMorePrivate(reach, site)) return undefined
    return new Refusal("more-private", `${endpoint} is a ${reach} address, and the site's is ${site}`)
  }

  /** The least private address counts, so that a name gains nothing by listing a private one beside its own. */
  #fix(endpoint: string, addresses: ReadonlyArray<string>): Reach | undefined {
    if (!this.#named.has(endpoint)) return undefined
    const reach = this.#named.get(endpoint) ?? leastPrivate(addresses)
    this.#named.set(endpoint, reach)
    return reach
  }

  async #siteReach(): Promise<Reach> {
    if (this.#site === undefined) return "public"
    const { host, port } = this.#site
    const endpoint = endpointOf(host, port)
    const first = (): Promise<Reach | undefined> =>
      this.#locate(host, port).then(
        (addresses) => this.#fix(endpoint, addresses),
        () => undefined,
      )
    const reach = this.#named.get(endpoint) ?? (await first())
    return reach === undefined || reach === "forbidden" ? "public" : reach
  }
}
