import { once } from "node:events"
import http, { type IncomingMessage } from "node:http"
import type { Duplex } from "node:stream"
import { messageOf } from "../errors.ts"
import { denialOf, type Proxy } from "./proxies.ts"

/** Makes `connection`, which leads to `proxy`, a tunnel to `endpoint` (RFC 9110, section 9.3.6). */
export async function tunnel(connection: Duplex, proxy: Proxy, endpoint: string, timeout: number): Promise<Duplex> {
  const late = AbortSignal.timeout(timeout)
  const headers = { Host: endpoint, Connection: "keep-alive", ...proxy.headers }
  const request = http.request({ method: "CONNECT", path: endpoint, headers, createConnection: () => connection })
  request.on("error", () => {})
  const answer = await once(request.end(), "connect", { signal: late }).catch((cause: unknown) => {
    connection.destroy()
    const why = late.aborted ? `no answer in ${timeout / 1000} s` : messageOf(cause)
    throw new Error(`${proxy.name} opened no connection to ${endpoint} (${why})`, { cause })
  })
  const [{ statusCode = 0 }, , early] = answer as [IncomingMessage, Duplex, Buffer]
  if (statusCode < 200 || statusCode >= 300) {
    connection.destroy()
    throw new Error(denialOf(proxy, statusCode, endpoint))
  }
  if (early.length > 0) connection.unshift(early)
  return connection
}
