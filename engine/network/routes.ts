import type { Socket } from "node:net"
import type { Duplex } from "node:stream"
import { messageOf } from "../errors.ts"
import type { Environment } from "../recipe/variables.ts"
import type { Dial } from "./dial.ts"
import { Guard, type Locate } from "./guard.ts"
import { endpointOf } from "./hosts.ts"
import { isProxied, type Proxy, proxyFor } from "./proxies.ts"
import { reachOf } from "./reach.ts"
import { lenient, remembering, type Resolver } from "./resolve.ts"
import type { Trust } from "./trust.ts"

/** The way to a host and port that the guard has let through. */
export interface Route {
  /** No proxy is in question, so what the connection will carry is no matter. */
  readonly isDirect: boolean
  /** A connection that behaves as the server's own would. */
  readonly open: (isTls: boolean) => Promise<Duplex>
}

export interface Routing {
  readonly resolver: Resolver
  readonly dial: Dial
  readonly env: Environment
  readonly trust: Trust
  readonly timeout: number
  readonly ownPort: number
  /** Told why a connection or a proxied request failed, or with no fault that one succeeded. */
  readonly onOutcome: (endpoint: string, fault?: unknown) => void
}

export interface Routes {
  readonly guard: Guard
  /** Rejects with a `Refusal`, or if the name does not resolve. */
  readonly to: (host: string, port: number) => Promise<Route>
}

export function makeRoutes({ resolver, dial, env, trust, timeout, ownPort, onOutcome }: Routing): Routes {
  const resolve = remembering(resolver)
  const resolveIfAble = lenient(resolve)
  const locate: Locate = (host, port) => (isProxied(env, host, port) ? resolveIfAble(host) : resolve(host))
  const guard = new Guard(locate, ownPort)

  /** A proxy is the operator's choice and not a page's, so the guard does not judge its address. */
  async function connectTo({ host, port, isSecure, name }: Proxy): Promise<Duplex> {
    try {
      const socket: Socket = await dial(host, port, await resolve(host))
      return isSecure ? await trust.secure(socket, host, port) : socket
    } catch (cause) {
      throw new Error(`${name} cannot be reached: ${messageOf(cause)}`, { cause })
    }
  }

  async function tunnelTo(endpoint: string, proxy: Proxy): Promise<Duplex> {
    const { tunnel } = await import("./tunnel.ts")
    return tunnel(await connectTo(proxy), proxy, endpoint, timeout)
  }

  async function forwardTo(endpoint: string, proxy: Proxy): Promise<Duplex> {
    const { forwarded } = await import("./forward.ts")
    return forwarded({
      proxy,
      endpoint,
      connect: () => connectTo(proxy),
      tunnel: () => tunnelTo(endpoint, proxy),
      onOutcome: (fault) => onOutcome(endpoint, fault),
    })
  }

  async function to(host: string, port: number): Promise<Route> {
    const endpoint = endpointOf(host, port)
    const found = await locate(host, port)
    const isLoopback = found.length > 0 && found.every((address) => reachOf(address) === "loopback")
    const isDirect = isLoopback || !isProxied(env, host, port)
    const admitted = await guard.admit(host, port, found, !isDirect)

    async function direct(): Promise<Duplex> {
      // With a proxy for the other scheme alone, a name that was not found in time is this machine's to resolve after all.
      const addresses = admitted.length > 0 ? admitted : await guard.admit(host, port, await resolve(host), false)
      return dial(host, port, addresses)
    }

    async function open(isTls: boolean): Promise<Duplex> {
      const proxy = isDirect ? undefined : proxyFor(env, isTls)
      if (proxy && !isTls) return forwardTo(endpoint, proxy)
      const connection = await (proxy ? tunnelTo(endpoint, proxy) : direct())
      onOutcome(endpoint)
      return connection
    }
    return { isDirect, open }
  }

  return { guard, to }
}
