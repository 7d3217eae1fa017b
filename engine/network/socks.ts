import type { Socket } from "node:net"
import type { Dial } from "./dial.ts"

// The part of SOCKS 5 (RFC 1928) that a browser uses: CONNECT, with no authentication.

const VERSION = 5
const CONNECT = 1
const METHOD = { none: 0, unacceptable: 0xff }
const ADDRESS = { ipv4: 1, name: 3, ipv6: 4 }
const REPLY = { succeeded: 0, hostUnreachable: 4, commandNotSupported: 7, addressNotSupported: 8 }

/** Serves one client until either side closes. Rejects if the client leaves early or speaks another protocol. */
export async function serveSocks(client: Socket, dial: Dial): Promise<void> {
  if ((await readByte(client)) !== VERSION) throw new Error("The client does not speak SOCKS 5.")
  const methods = await read(client, await readByte(client))
  if (!methods.includes(METHOD.none)) return hangUp(client, Uint8Array.of(VERSION, METHOD.unacceptable))
  client.write(Uint8Array.of(VERSION, METHOD.none))

  const [, command, , addressType] = await read(client, 4)
  const host = await readHost(client, addressType)
  if (host === undefined) return hangUp(client, reply(REPLY.addressNotSupported))
  const port = (await read(client, 2)).readUInt16BE()
  if (command !== CONNECT) return hangUp(client, reply(REPLY.commandNotSupported))

  const server = await dial(host, port).catch(() => undefined)
  if (server === undefined) return hangUp(client, reply(REPLY.hostUnreachable))
  if (client.destroyed) return void server.destroy()
  client.write(reply(REPLY.succeeded))
  relay(client, server)
  relay(server, client)
}

function relay(from: Socket, to: Socket): void {
  from.pipe(to)
  // A reset passed on as an orderly close would make half a response look whole.
  from.once("close", () => (from.readableEnded ? to.destroySoon() : to.resetAndDestroy()))
}

function reply(code: number): Uint8Array {
  const unusedAddressAndPort = [0, 0, 0, 0, 0, 0]
  return Uint8Array.of(VERSION, code, 0, ADDRESS.ipv4, ...unusedAddressAndPort)
}

function hangUp(client: Socket, lastWords: Uint8Array): void {
  client.resume().end(lastWords)
}

async function readHost(client: Socket, addressType: number | undefined): Promise<string | undefined> {
  switch (addressType) {
    case ADDRESS.name:
      return (await read(client, await readByte(client))).toString("latin1")
    case ADDRESS.ipv4:
      return (await read(client, 4)).join(".")
    case ADDRESS.ipv6: {
      const groups = (await read(client, 16)).toString("hex").match(/.{4}/g) ?? []
      return new URL(`http://[${groups.join(":")}]`).hostname
    }
    default:
      return undefined
  }
}

async function readByte(client: Socket): Promise<number> {
  return (await read(client, 1)).readUInt8()
}

/** Exactly `size` bytes. Whatever follows them stays in the socket, for the relay. */
function read(client: Socket, size: number): Promise<Buffer> {
  if (size === 0) return Promise.resolve(Buffer.alloc(0))
  return new Promise((resolve, reject) => {
    const attempt = (): void => {
      const bytes = client.read(size) as Buffer | null
      if (bytes === null && !client.destroyed) return
      client.off("readable", attempt).off("close", attempt)
      if (bytes?.length === size) resolve(bytes)
      else reject(new Error("The client left during the handshake."))
    }
    client.on("readable", attempt).on("close", attempt)
    attempt()
  })
}
