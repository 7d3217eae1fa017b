import { once } from "node:events"
import http, { type IncomingMessage, type ServerResponse } from "node:http"
import { type Duplex, duplexPair } from "node:stream"
import { pipeline } from "node:stream/promises"
import { denialOf, type Proxy } from "./proxies.ts"
import { join } from "./relay.ts"

export interface Forwarding {
  readonly proxy: Proxy
  /** What the guard has judged. A request's own Host header decides nothing. */
  readonly endpoint: string
  readonly connect: () => Promise<Duplex>
  readonly tunnel: () => Promise<Duplex>
  /** Told of each request: why it failed, or nothing if it did not. */
  readonly onOutcome: (fault?: unknown) => void
}

/** What concerns one connection alone (RFC 9110, section 7.6.1). Node frames a body as Transfer-Encoding says. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*)$/i
/** As much as Chromium takes. */
const MOST_HEADER_BYTES = 256 * 1024

/**
 * A connection that takes plain HTTP as a server would, and hands each request to a proxy in absolute form (RFC 9112,
 * section 3.2.2). A tunnel would be simpler, but most proxies allow CONNECT to port 443 alone.
 */
export function forwarded(forwarding: Forwarding): Duplex {
  const [near, far] = duplexPair()
  near.on("error", () => {}).once("close", () => far.destroy())
  far.on("error", () => {}).once("close", () => (far.writableFinished ? near.end() : near.destroy()))
  const fail = (fault: unknown): void => {
    forwarding.onOutcome(fault)
    far.destroy()
  }
  http
    .createServer({ maxHeaderSize: MOST_HEADER_BYTES })
    .on("request", (request, response) => void forward(forwarding, request, response).catch(fail))
    .on("upgrade", (request, _, early) => void upgrade(forwarding, request, far, early).catch(fail))
    .emit("connection", far)
  return near
}

function endToEnd({ rawHeaders }: IncomingMessage): Array<string> {
  return rawHeaders.filter((_, index) => !HOP_BY_HOP.test(rawHeaders[index - (index % 2)] ?? ""))
}

async function forward(forwarding: Forwarding, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { proxy, endpoint } = forwarding
  // Anything else, such as `@host/`, could name another host once it is joined to the endpoint.
  if (!request.url?.startsWith("/")) throw new Error("the request is not one for a web server")
  const connection = await forwarding.connect()
  if (response.destroyed) return void connection.destroy()
  response.once("close", () => connection.destroy())
  const sent = http.request({
    method: request.method,
    path: `http://${endpoint.replace(/:80$/, "")}${request.url}`,
    headers: [...endToEnd(request), ...Object.entries(proxy.headers).flat()],
    maxHeaderSize: MOST_HEADER_BYTES,
    createConnection: () => connection,
  })
  request.pipe(sent.on("error", () => {}))
  const answered = await once(sent, "response").catch((cause: unknown) => {
    throw new Error(`${proxy.name} dropped the request for ${endpoint}`, { cause })
  })
  const [answer] = answered as [IncomingMessage]
  const { statusCode = 502 } = answer
  if (statusCode === 407) throw new Error(denialOf(proxy, statusCode, endpoint))
  forwarding.onOutcome()
  response.writeHead(statusCode, endToEnd(answer)).flushHeaders()
  // A body that breaks off ends the connection, which tells the client all there is to tell.
  await pipeline(answer, response).catch(() => {})
}

/** A WebSocket takes a tunnel, as it does from a browser (RFC 6455, section 4.1). */
async function upgrade(forwarding: Forwarding, request: IncomingMessage, client: Duplex, early: Buffer): Promise<void> {
  const server = await forwarding.tunnel()
  const headers = request.rawHeaders.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`))
  server.write(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`, "latin1")
  server.write(early)
  join(client, server)
}
