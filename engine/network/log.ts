import { messageOf } from "../errors.ts"
import { type Block, describeBlock, MOST_BLOCKS, refused } from "./blocks.ts"
import { Refusal } from "./guard.ts"
import { endpointOfUrl } from "./hosts.ts"

/** How the last connection to each host and port failed, and what the guard has refused. */
export class ConnectionLog {
  readonly #faults = new Map<string, unknown>()
  readonly #everRefused = new Set<string>()
  readonly #untaken: Array<Block> = []

  /** With no fault, a success. */
  readonly note = (endpoint: string, fault?: unknown): void => {
    if (fault === undefined) return void this.#faults.delete(endpoint)
    this.#faults.set(endpoint, fault)
    if (!(fault instanceof Refusal) || this.#everRefused.has(endpoint) || this.#everRefused.size >= MOST_BLOCKS) return
    this.#everRefused.add(endpoint)
    const url = URL.parse(`${endpoint.endsWith("443") ? "https" : "http"}://${endpoint}`)
    if (url) this.#untaken.push(refused(url, fault))
  }

  /** Notes the fault of an attempt, and passes it on. */
  async watch<A>(endpoint: string, attempt: () => Promise<A>): Promise<A> {
    try {
      return await attempt()
    } catch (fault) {
      this.note(endpoint, fault)
      throw fault
    }
  }

  faultOf(url: URL): string | undefined {
    const block = this.blockOf(url)
    if (block) return `Curbcut blocked it, since ${describeBlock(block)}`
    const fault = this.#faults.get(endpointOfUrl(url))
    return fault === undefined ? undefined : messageOf(fault)
  }

  blockOf(url: URL): Block | undefined {
    const fault = this.#faults.get(endpointOfUrl(url))
    return fault instanceof Refusal ? refused(url, fault) : undefined
  }

  takeBlocks(): Array<Block> {
    return this.#untaken.splice(0)
  }
}
