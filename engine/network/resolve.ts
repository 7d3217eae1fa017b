import { lookup } from "node:dns/promises"
import { isIP } from "node:net"

/** Gives a name's IP addresses, best first. */
export type Resolver = (name: string) => Promise<ReadonlyArray<string>>

const REMEMBER_MS = 60_000

/** Browsers take these names for loopback in both families, whatever the system says (RFC 6761, section 6.3). */
const LOCALHOST = /(^|\.)localhost\.?$/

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
    const addresses = resolve(name)
    known.set(name, { addresses, until: performance.now() + REMEMBER_MS })
    addresses.catch(() => known.delete(name))
    return addresses
  }
}
