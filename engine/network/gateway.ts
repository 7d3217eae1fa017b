import net, { type Socket } from "node:net"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { type CurbcutError, messageOf } from "../errors.ts"
import { type Dial, makeDial, type Network } from "./dial.ts"
import { endpointOf, portOf } from "./hosts.ts"
import { listenOnLoopback, track } from "./loopback.ts"
import { serveSocks } from "./socks.ts"

/** The one point that all traffic passes: the browser's by `proxy`, the engine's own by `dial`. */
export interface Gateway {
  /** `socks5://127.0.0.1:PORT`, for Chromium. */
  readonly proxy: string
  readonly dial: Dial
  /** Why the last connection to that host and port failed. Chromium only says ERR_SOCKS_CONNECTION_FAILED. */
  readonly faultOf: (url: URL) => string | undefined
}

/** A gateway with another resolver or dialer than the system's. No socket outlives the scope. */
export const openGatewayOn: (network: Network) => Effect.Effect<Gateway, CurbcutError, Scope> = Effect.fnUntraced(
  function* (network) {
    const closed = new AbortController()
    const open = new Set<Socket>()
    const faults = new Map<string, string>()
    const connect = makeDial(network, closed.signal)

    const dial: Dial = async (host, port) => {
      try {
        const socket = await connect(host, port)
        track(open, socket)
        faults.delete(endpointOf(host, port))
        return socket
      } catch (error) {
        faults.set(endpointOf(host, port), messageOf(error))
        throw error
      }
    }

    const server = net.createServer({ noDelay: true }, (client) => {
      serveSocks(client, dial).catch(() => client.destroy())
    })
    const endpoint = yield* listenOnLoopback(server, "for the browser's traffic")
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        closed.abort(new Error("the run has ended"))
        for (const socket of open) socket.destroy()
      }),
    )

    const faultOf = (url: URL): string | undefined => faults.get(endpointOf(url.hostname, portOf(url)))
    return { proxy: `socks5://${endpoint}`, dial, faultOf }
  },
)

export const openGateway: Effect.Effect<Gateway, CurbcutError, Scope> = openGatewayOn({})
