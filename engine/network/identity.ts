import { createHash, generateKeyPairSync, type KeyPairKeyObjectResult } from "node:crypto"
import type { Duplex } from "node:stream"
import type { SecureContext } from "node:tls"

// Chromium takes no private authority or client certificate from outside a profile. Where one is needed, the gateway
// shakes hands with the server, and shows the browser a key of its own. That key never leaves this process's memory.

let keys: KeyPairKeyObjectResult | undefined
let context: Promise<SecureContext> | undefined

const ownKeys = (): KeyPairKeyObjectResult => (keys ??= generateKeyPairSync("ec", { namedCurve: "P-256" }))

/** The hash by which Chromium knows the gateway's key. */
export function gatewayPin(): string {
  const publicKey = ownKeys().publicKey.export({ type: "spki", format: "der" })
  return createHash("sha256").update(publicKey).digest("base64")
}

async function makeContext(): Promise<SecureContext> {
  const [{ generate }, tls] = await Promise.all([import("selfsigned"), import("node:tls")])
  const keyPair = {
    publicKey: ownKeys().publicKey.export({ type: "spki", format: "pem" }).toString(),
    privateKey: ownKeys().privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  }
  const subject = [{ name: "commonName", value: "Curbcut gateway" }]
  const { cert } = await generate(subject, { keyType: "ec", algorithm: "sha256", keyPair })
  return tls.createSecureContext({ cert, key: keyPair.privateKey })
}

/** Answers a browser's TLS handshake, and gives the plain stream. */
export async function answerTls(client: Duplex): Promise<Duplex> {
  const [secureContext, { TLSSocket }] = await Promise.all([(context ??= makeContext()), import("node:tls")])
  if (client.destroyed) throw new Error("The client left during the handshake.")
  const socket = new TLSSocket(client, { isServer: true, secureContext, ALPNProtocols: ["http/1.1"] })
  return socket.on("error", () => socket.destroy())
}
