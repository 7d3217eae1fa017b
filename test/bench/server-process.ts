// Serves the manuals on loopback. It sends its parent the origin, and then answers each message with the page loads.

import http from "node:http"
import type { AddressInfo } from "node:net"
import send from "send"
import { folderOf, MANUALS } from "./manuals.ts"

/** When each page was first asked for, in milliseconds. */
const loads = new Map<string, number>()

const server = http.createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "/", "http://localhost")
  const manual = MANUALS.find((name) => pathname.startsWith(`/${name}/`))
  if (manual === undefined) return void response.writeHead(404).end()
  if (pathname.endsWith(".html") && !loads.has(pathname)) loads.set(pathname, performance.now())
  // send follows symbolic links, by which the manuals share their scripts.
  send(request, pathname.slice(manual.length + 1), { root: folderOf(manual) }).pipe(response)
})

server.listen(0, "127.0.0.1", () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`))
process.on("message", () => process.send?.([...loads.values()]))
process.on("disconnect", () => process.exit())
