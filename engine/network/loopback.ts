import { once } from "node:events"
import type { AddressInfo, Server, Socket } from "node:net"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { CurbcutError, messageOf } from "../errors.ts"

export const LOOPBACK = "127.0.0.1"

/** By purpose. Where this is provided, a server takes the port of the last one for its purpose, if that is free. */
export const LastPorts = Context.Reference<Map<string, number> | undefined>("curbcut/LastPorts", {
  defaultValue: () => undefined,
})

/** Listens on a free loopback port, and gives `address:port`. The server and its connections end with the scope. */
export const listenOnLoopback: (server: Server, purpose: string) => Effect.Effect<string, CurbcutError, Scope> =
  Effect.fnUntraced(function* (server, purpose) {
    const lastPorts = yield* LastPorts
    const clients = new Set<Socket>()
    server.on("connection", (client: Socket) => track(clients, client))

    const listenOn = (port: number): Promise<unknown> => once(server.listen(port, LOOPBACK), "listening")
    const listen = Effect.tryPromise({
      try: async () => {
        const last = lastPorts?.get(purpose)
        await (last === undefined ? listenOn(0) : listenOn(last).catch(() => listenOn(0)))
        return (server.address() as AddressInfo).port
      },
      catch: (cause) =>
        new CurbcutError({
          message: `No port could be opened on ${LOOPBACK} ${purpose}: ${messageOf(cause)}\nLet Curbcut listen on loopback, and run it again.`,
          cause,
        }),
    })
    const close = (port: number): Effect.Effect<void> =>
      Effect.callback<void>((resume) => {
        lastPorts?.set(purpose, port)
        server.close(() => resume(Effect.void))
        for (const client of clients) client.destroy()
      })
    return `${LOOPBACK}:${yield* Effect.acquireRelease(listen, close)}`
  })

/** Keeps `socket` in `open` until it closes. Its errors are left to whoever uses it, and never end the process. */
export function track(open: Set<Socket>, socket: Socket): void {
  open.add(socket)
  socket.on("error", () => {}).once("close", () => open.delete(socket))
}
