import type { Socket } from "node:net"
import { messageOf } from "../errors.ts"
import { connectToAny, type Dialer } from "./connect.ts"
import { endpointOf } from "./hosts.ts"

/** Connects to one of a host's addresses. Rejects with the cause in plain words. */
export type Dial = (host: string, port: number, addresses: ReadonlyArray<string>) => Promise<Socket>

/** Makes the one function that opens connections. Those still being opened are given up when `closed` aborts. */
export function makeDial(dialer: Dialer, timeout: number, closed: AbortSignal): Dial {
  // Only `addresses` are used, never the name: what was judged is what is connected to.
  return async (host, port, addresses) => {
    closed.throwIfAborted()
    const late = AbortSignal.timeout(timeout)
    try {
      const connect = (address: string, signal: AbortSignal): Promise<Socket> => dialer(address, port, signal)
      return await connectToAny(addresses, connect, AbortSignal.any([closed, late]))
    } catch (cause) {
      closed.throwIfAborted()
      const endpoint = endpointOf(host, port)
      if (late.aborted) throw new Error(`${endpoint} accepted no connection in ${timeout / 1000} s`, { cause })
      throw new Error(unreached(endpoint, (cause as AggregateError).errors), { cause })
    }
  }
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined
}

function unreached(endpoint: string, errors: ReadonlyArray<unknown>): string {
  const codes = errors.map(codeOf)
  // A refusal says the most: the other addresses are often of a family that this machine lacks.
  if (codes.includes("ECONNREFUSED")) return `nothing listens at ${endpoint}`
  if (codes.includes("ENETUNREACH") || codes.includes("EHOSTUNREACH")) return `there is no route to ${endpoint}`
  return `the connection to ${endpoint} failed (${codes[0] ?? messageOf(errors[0])})`
}
