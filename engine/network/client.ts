import { once } from "node:events"
import { isIP, type Socket } from "node:net"
import { VERSION } from "../version.ts"
import type { Gateway } from "./gateway.ts"
import { bareHost, portOf } from "./hosts.ts"

// What all of the engine's own requests have in common.

export const USER_AGENT: string = `Mozilla/5.0 (compatible; Curbcut/${VERSION})`

const HANDSHAKE_TIMEOUT_MS = 15_000
const REDIRECTS = new Set([301, 302, 303, 307, 308])

/** A connection through the gateway, ready for HTTP/1.1. */
export async function connectTo(gateway: Gateway, url: URL): Promise<Socket> {
  const host = bareHost(url.hostname)
  if (url.protocol !== "https:") return gateway.dial(host, portOf(url))

  const tls = await import("node:tls")
  const socket = await gateway.dial(host, portOf(url))
  const servername = isIP(host) === 0 ? host : undefined
  const secure = tls.connect({ socket, host, servername, ALPNProtocols: ["http/1.1"] })
  const timer = setTimeout(() => secure.destroy(new Error("the TLS handshake timed out")), HANDSHAKE_TIMEOUT_MS)
  try {
    await once(secure, "secureConnect", { signal: closing(secure) })
    return secure
  } finally {
    clearTimeout(timer)
  }
}

function closing(socket: Socket): AbortSignal {
  const closed = new AbortController()
  socket.once("close", () => closed.abort())
  return closed.signal
}

/** Where a response sends the client, if it is a redirect to a well-formed address. */
export function redirectOf(from: URL, status: number, location: string | null | undefined): URL | undefined {
  if (!REDIRECTS.has(status) || !location) return undefined
  // Node gives a header's bytes as Latin-1, while browsers read this one as UTF-8.
  return URL.parse(Buffer.from(location, "latin1").toString(), from) ?? undefined
}
