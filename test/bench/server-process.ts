// Serves the manuals and the catalogue on loopback. It sends its parent the origin, and then answers each message with the page loads.

import http from "node:http"
import type { AddressInfo } from "node:net"
import send from "send"
import { catalogueFile } from "./catalogue.ts"
import { folderOf, MANUALS, UNSEEN, type Manual } from "./manuals.ts"

const SERVED: ReadonlyArray<Manual> = [...MANUALS, UNSEEN]

/** When each page was first asked for, in milliseconds. */
const loads = new Map<string, number>()

const server = http.createServer((request, response) => {
  const url = new URL(request.url ?? "/", `http://${request.headers.host}`)
  const { pathname } = url
  const manual = SERVED.find((name) => pathname.startsWith(`/${name}/`))
  if (pathname.endsWith(".html") && !loads.has(pathname)) loads.set(pathname, performance.now())
  if (manual === undefined) {
    const [type = "text/plain", body] = catalogueFile(url) ?? []
    return void response.writeHead(body === undefined ? 404 : 200, { "content-type": type }).end(body)
  }
  // send follows symbolic links, by which the manuals share their scripts.
  send(request, pathname.slice(manual.length + 1), { root: folderOf(manual) }).pipe(response)
})

server.listen(0, "127.0.0.1", () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`))
process.on("message", (message) => {
  if (message === "forget") loads.clear()
  process.send?.([...loads.values()])
})
process.on("disconnect", () => process.exit())
