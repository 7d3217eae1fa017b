import type { Socket } from "node:net"
import { read } from "./relay.ts"

// The part of SOCKS 5 (RFC 1928) that a browser uses: CONNECT, with no authentication.

const VERSION = 5
const CONNECT = 1
const METHOD = { none: 0, unacceptable: 0xff }
const ADDRESS = { ipv4: 1, name: 3, ipv6: 4 }
const REPLY = { succeeded: 0, hostUnreachable: 4, commandNotSupported: 7, addressNotSupported: 8 }

/** Rejects if a host and port cannot be had. Else gives what takes the client over, once it has been told so. */
export type Accept = (host: string, port: number) => Promise<(client: Socket) => Promise<void>>

/** Shakes hands with one client. Rejects if the client leaves early or speaks another protocol. */
export async function serveSocks(client: Socket, accept: Accept): Promise<void> {
  if ((await readByte(client)) !== VERSION) throw new Error("The client does not speak SOCKS 5.")
  const methods = await read(client, await readByte(client))
  if (!methods.includes(METHOD.none)) return hangUp(client, Uint8Array.of(VERSION, METHOD.unacceptable))
  client.write(Uint8Array.of(VERSION, METHOD.none))

  const [, command, , addressType] = await read(client, 4)
  const host = await readHost(client, addressType)
  if (host === undefined) return hangUp(client, reply(REPLY.addressNotSupported))
  const port = (await read(client, 2)).readUInt16BE()
  if (command !== CONNECT) return hangUp(client, reply(REPLY.commandNotSupported))

  const takeOver = await accept(host, port).catch(() => undefined)
  if (takeOver === undefined) return hangUp(client, reply(REPLY.hostUnreachable))
  client.write(reply(REPLY.succeeded))
  await takeOver(client)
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
