import type { Socket } from "node:net"
import { messageOf } from "../errors.ts"
import { connectToAny, type Dialer, systemDialer } from "./connect.ts"
import { bareHost, endpointOf } from "./hosts.ts"
import { remembering, type Resolver, systemResolver } from "./resolve.ts"

/** Rejects with the cause in plain words. */
export type Dial = (host: string, port: number) => Promise<Socket>

export interface Network {
  readonly resolver?: Resolver
  readonly dialer?: Dialer
  /** In milliseconds. */
  readonly connectTimeout?: number
}

/** Below the 30 s that Chromium gives a proxy, so that the cause is known by the time it reports a failure. */
const CONNECT_TIMEOUT_MS = 15_000

/** Makes the one function that opens connections. Those still being opened are given up when `closed` aborts. */
export function makeDial(network: Network, closed: AbortSignal): Dial {
  const { resolver = systemResolver, dialer = systemDialer, connectTimeout = CONNECT_TIMEOUT_MS } = network
  const resolve = remembering(resolver)

  return async (host, port) => {
    closed.throwIfAborted()
    const name = bareHost(host)
    const addresses = await resolve(name).catch((cause: unknown) => {
      throw new Error(unresolved(name, cause), { cause })
    })

    // From here on only `addresses` are used, never the name: what is judged here is what is connected to.
    const late = AbortSignal.timeout(connectTimeout)
    try {
      const connect = (address: string, signal: AbortSignal): Promise<Socket> => dialer(address, port, signal)
      return await connectToAny(addresses, connect, AbortSignal.any([closed, late]))
    } catch (cause) {
      closed.throwIfAborted()
      const endpoint = endpointOf(name, port)
      if (late.aborted) throw new Error(`${endpoint} accepted no connection in ${connectTimeout / 1000} s`, { cause })
      throw new Error(unreached(endpoint, (cause as AggregateError).errors), { cause })
    }
  }
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined
}

function unresolved(name: string, error: unknown): string {
  const hint = codeOf(error) === "EAI_AGAIN" ? " (no name server answered)" : ""
  return `the name ${name} does not resolve${hint}`
}

function unreached(endpoint: string, errors: ReadonlyArray<unknown>): string {
  const codes = errors.map(codeOf)
  // A refusal says the most: the other addresses are often of a family that this machine lacks.
  if (codes.includes("ECONNREFUSED")) return `nothing listens at ${endpoint}`
  if (codes.includes("ENETUNREACH") || codes.includes("EHOSTUNREACH")) return `there is no route to ${endpoint}`
  return `the connection to ${endpoint} failed (${codes[0] ?? messageOf(errors[0])})`
}
