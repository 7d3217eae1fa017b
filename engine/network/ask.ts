import { once } from "node:events"
import http, { type IncomingMessage } from "node:http"
import { USER_AGENT } from "./client.ts"
import type { Gateway } from "./gateway.ts"

interface Question {
  readonly method: string
  readonly headers?: Readonly<Record<string, string>>
  readonly body?: string
}

/** Reads the head of a response alone. It is on node:http because loading undici would slow the start of every run. */
export async function ask(
  url: URL,
  { method, headers: extra, body }: Question,
  gateway: Gateway,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const socket = await gateway.connect(url)
  try {
    const headers = { host: url.host, "user-agent": USER_AGENT, accept: "text/html,*/*", ...extra }
    const request = http.request({ method, path: url.pathname + url.search, headers, createConnection: () => socket })
    request.on("error", () => {})
    const [response] = await once(request.end(body), "response", { signal })
    return response as IncomingMessage
  } finally {
    socket.destroy()
  }
}
