import { once } from "node:events"
import type { AddressInfo, Server, Socket } from "node:net"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { CurbcutError, messageOf } from "../errors.ts"

const LOOPBACK = "127.0.0.1"

/** Listens on a free loopback port, and gives `address:port`. The server and its connections end with the scope. */
export function listenOnLoopback(server: Server, purpose: string): Effect.Effect<string, CurbcutError, Scope> {
  const clients = new Set<Socket>()
  server.on("connection", (client: Socket) => track(clients, client))

  const listen = Effect.tryPromise({
    try: async () => {
      await once(server.listen(0, LOOPBACK), "listening")
      return `${LOOPBACK}:${(server.address() as AddressInfo).port}`
    },
    catch: (cause) =>
      new CurbcutError({
        message: `No port could be opened on ${LOOPBACK} ${purpose}: ${messageOf(cause)}\nLet Curbcut listen on loopback, and run it again.`,
        cause,
      }),
  })
  const close = Effect.callback<void>((resume) => {
    server.close(() => resume(Effect.void))
    for (const client of clients) client.destroy()
  })
  return Effect.acquireRelease(listen, () => close)
}

/** Keeps `socket` in `open` until it closes. Its errors are left to whoever uses it, and never end the process. */
export function track(open: Set<Socket>, socket: Socket): void {
  open.add(socket)
  socket.on("error", () => {}).once("close", () => open.delete(socket))
}
