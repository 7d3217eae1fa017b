import { lookup } from "node:dns/promises"
import { isIP } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { codeOf } from "./dial.ts"

/** Gives a name's IP addresses, best first. */
export type Resolver = (name: string) => Promise<ReadonlyArray<string>>

const REMEMBER_MS = 60_000
/** Behind a proxy there is often no name server for the world outside, and a look-up takes long to fail. */
const PATIENCE_MS = 2000

/** Browsers take these names for loopback in both families, whatever the system says (RFC 6761, section 6.3). */
export const LOCALHOST = /(^|\.)localhost\.?$/

export const systemResolver: Resolver = async (name) => {
  if (LOCALHOST.test(name)) return ["127.0.0.1", "::1"]
  const answers = await lookup(name, { all: true })
  return answers.map((answer) => answer.address)
}

/** A page opens many connections to one host, and look-ups queue for a few threads. A failure is not remembered. */
export function remembering(resolve: Resolver): Resolver {
  const known = new Map<string, { readonly addresses: ReturnType<Resolver>; readonly until: number }>()
  return (name) => {
    if (isIP(name) !== 0) return Promise.resolve([name])
    const entry = known.get(name)
    if (entry && performance.now() < entry.until) return entry.addresses
    const addresses = resolve(name).catch((cause: unknown) => {
      const hint = codeOf(cause) === "EAI_AGAIN" ? " (no name server answered)" : ""
      throw new Error(`the name ${name} does not resolve${hint}`, { cause })
    })
    known.set(name, { addresses, until: performance.now() + REMEMBER_MS })
    addresses.catch(() => known.delete(name))
    return addresses
  }
}

/** For names that a proxy may resolve: gives no address where this machine finds none. The first answer stands. */
export function lenient(resolve: Resolver): Resolver {
  const known = new Map<string, ReturnType<Resolver>>()
  return (name) => {
    const addresses =
      known.get(name) ?? Promise.race([resolve(name).catch(() => []), sleep(PATIENCE_MS, [], { ref: false })])
    known.set(name, addresses)
    return addresses
  }
}
