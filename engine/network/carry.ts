import type { Duplex } from "node:stream"
import { endpointOf } from "./hosts.ts"
import { answerTls } from "./identity.ts"
import type { ConnectionLog } from "./log.ts"
import { join, read } from "./relay.ts"
import type { Route } from "./routes.ts"
import type { Trust } from "./trust.ts"

export interface Destination {
  readonly host: string
  readonly port: number
  readonly route: Route
  /** The connection, if it is already open. */
  readonly early: Duplex | undefined
}

/** The first byte of a TLS connection (RFC 8446, section 5.1). */
const TLS_HANDSHAKE = 22

/** Carries one connection of the browser's to where the guard has let it go. */
export async function carry(client: Duplex, destination: Destination, trust: Trust, log: ConnectionLog): Promise<void> {
  const { host, port, route, early } = destination
  const endpoint = endpointOf(host, port)
  const isTls = await beginsTls(client, early)
  await log.watch(endpoint, async () => {
    const connection = early ?? (await route.open(isTls))
    if (!isTls || !trust.concerns(endpoint)) return join(client, connection)
    const secure = await trust.secureForBrowser(connection, host, port)
    if (secure === undefined) return join(client, await route.open(true))
    const plain = await answerTls(client).catch(() => client.destroy())
    join(plain, secure)
  })
}

/** A browser opens connections ahead of need, and either side may close one that was never used. */
async function beginsTls(client: Duplex, server: Duplex | undefined): Promise<boolean> {
  const hangUp = (): unknown => client.destroy()
  server?.once("close", hangUp)
  try {
    const first = await read(client, 1)
    client.unshift(first)
    return first[0] === TLS_HANDSHAKE
  } catch (error) {
    server?.destroy()
    throw error
  } finally {
    server?.off("close", hangUp)
  }
}
