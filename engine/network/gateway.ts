import net, { type Socket } from "node:net"
import type { Duplex } from "node:stream"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { CurbcutError, messageOf } from "../errors.ts"
import type { NetworkSettings } from "../recipe/recipe.ts"
import type { Environment } from "../recipe/variables.ts"
import type { Block } from "./blocks.ts"
import { carry } from "./carry.ts"
import { loadCertificates } from "./certificates.ts"
import { type Dialer, systemDialer } from "./connect.ts"
import { makeDial } from "./dial.ts"
import { notAllowed } from "./guard.ts"
import { bareHost, endpointOf, endpointOfUrl, portOf } from "./hosts.ts"
import { ConnectionLog } from "./log.ts"
import { listenOnLoopback, track } from "./loopback.ts"
import { type Resolver, systemResolver } from "./resolve.ts"
import { makeRoutes } from "./routes.ts"
import { type Accept, serveSocks } from "./socks.ts"
import { Trust } from "./trust.ts"

/** The one point that all traffic passes: the browser's by `proxy`, the engine's own by `connect`. */
export interface Gateway {
  /** `socks5://127.0.0.1:PORT`, for Chromium. */
  readonly proxy: string
  /** Tells the guard what to measure by. Until then, only public addresses are reached. */
  readonly setSite: (start: URL, allow: ReadonlyArray<string>) => void
  /** The site has redirected to its https or www twin, which so gets the site's TLS settings. */
  readonly moveSite: (twin: URL) => void
  /** A connection that is ready for HTTP/1.1. Rejects with the cause in plain words. */
  readonly connect: (url: URL) => Promise<Duplex>
  /** Why the last connection to that host and port failed. Chromium only says that it did. */
  readonly faultOf: (url: URL) => string | undefined
  /** Present if the guard refused the last connection to that host and port. */
  readonly blockOf: (url: URL) => Block | undefined
  /** What the guard has refused since the last call, each host and port once in a run. The scheme is a guess. */
  readonly takeBlocks: () => Array<Block>
}

export interface Network extends NetworkSettings {
  /** Read for proxies and NODE_EXTRA_CA_CERTS. */
  readonly env?: Environment
  /** For an assistant's run: nothing else is connected to, or even looked up. */
  readonly mayReach?: ((host: string, port: number) => boolean) | undefined
  readonly resolver?: Resolver
  readonly dialer?: Dialer
  /** In milliseconds. */
  readonly connectTimeout?: number
}

/** Below the 30 s that Chromium gives a proxy, so that the cause is known by the time it reports a failure. */
const CONNECT_TIMEOUT_MS = 15_000

/** No socket outlives the scope. */
export const openGateway: (network: Network) => Effect.Effect<Gateway, CurbcutError, Scope> = Effect.fnUntraced(
  function* (network) {
    const { env = {}, resolver = systemResolver, dialer = systemDialer } = network
    const timeout = network.connectTimeout ?? CONNECT_TIMEOUT_MS
    const trust = yield* Effect.try({
      try: () => new Trust(loadCertificates(network, env)),
      catch: (cause) => new CurbcutError({ message: messageOf(cause), cause }),
    })
    const server = net.createServer({ noDelay: true })
    const own = new URL(`socks5://${yield* listenOnLoopback(server, "for the browser's traffic")}`)

    const closed = new AbortController()
    const open = new Set<Socket>()
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        closed.abort(new Error("the run has ended"))
        for (const socket of open) socket.destroy()
      }),
    )
    const tracked: Dialer = async (...destination) => {
      const socket = await dialer(...destination)
      track(open, socket)
      return socket
    }

    const log = new ConnectionLog()
    const dial = makeDial(tracked, timeout, closed.signal)
    const routes = makeRoutes({ resolver, dial, env, trust, timeout, ownPort: Number(own.port), onOutcome: log.note })

    const routeTo: typeof routes.to = (host, port) =>
      network.mayReach?.(host, port) === false ? Promise.reject(notAllowed(host, port)) : routes.to(host, port)

    const accept: Accept = (written, port) =>
      log.watch(endpointOf(written, port), async () => {
        const host = bareHost(written)
        const route = await routeTo(host, port)
        // Which proxy is needed shows only in the client's first bytes. With none, a fault can be told at once.
        const early = route.isDirect ? await route.open(false) : undefined
        return (client) => carry(client, { host, port, route, early }, trust, log)
      })
    server.on("connection", (client) => void serveSocks(client, accept).catch(() => client.destroy()))

    return {
      proxy: own.href,
      setSite: (start, allow) => {
        routes.guard.setSite(start.hostname, portOf(start), allow)
        trust.site.add(endpointOfUrl(start))
      },
      moveSite: (twin) => void trust.site.add(endpointOfUrl(twin)),
      connect: (url) =>
        log.watch(endpointOfUrl(url), async () => {
          const [host, port, isTls] = [bareHost(url.hostname), portOf(url), url.protocol === "https:"]
          const connection = await (await routeTo(host, port)).open(isTls)
          return isTls ? trust.secure(connection, host, port) : connection
        }),
      faultOf: (url) => log.faultOf(url) ?? trust.faults.get(endpointOfUrl(url)),
      blockOf: (url) => log.blockOf(url),
      takeBlocks: () => log.takeBlocks(),
    }
  },
)
