import { once } from "node:events"
import http from "node:http"
import { onTestFinished } from "vitest"

/** A button with no name: axe's `button-name`, critical. */
export const NAMELESS = '<button class="nameless" style="width:44px;height:44px"></button>'

/** A page that is clean but for its `body`. */
export const page = (body = "", head = "") =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Test</title>${head}</head>` +
  `<body><main><h1>Test</h1>${body}</main></body></html>`

export const linksTo = (...paths) => paths.map((path) => `<p><a href="${path}">Go to ${path}</a></p>`).join("")

export const redirect = (location, status = 302) => ({ status, headers: { location } })

/**
 * A real server on loopback, until the test ends. `routes` maps a path to a reply, or is one function for all paths.
 * A reply is HTML, `{ status, headers, body }`, or a function of the request that gives one. `undefined` is a 404, and
 * `null` leaves the response to the function, or unanswered.
 */
export async function serve(routes) {
  const requests = []
  const answer = async (incoming, response) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`)
    const { method, headers } = incoming
    const request = { method, url, path: url.pathname, headers, response, time: performance.now() }
    requests.push(request)
    const route = typeof routes === "function" ? routes : routes[url.pathname]
    const reply = typeof route === "function" ? await route(request) : route
    if (reply === null) return
    const { status = 200, ...rest } = typeof reply === "string" ? { body: reply } : (reply ?? { status: 404 })
    response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...rest.headers }).end(rest.body)
  }
  const server = http.createServer((incoming, response) => void answer(incoming, response))
  await once(server.listen(0, "127.0.0.1"), "listening")
  const stop = () => server.close().closeAllConnections()
  onTestFinished(stop)
  const { port } = server.address()
  const loads = (path) => requests.filter((request) => request.path === path && request.method === "GET")
  return { origin: `http://127.0.0.1:${port}`, port, requests, loads, stop }
}
