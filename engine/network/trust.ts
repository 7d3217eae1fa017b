import { once } from "node:events"
import { isIP } from "node:net"
import type { Duplex } from "node:stream"
import type { ConnectionOptions, SecureContext, TLSSocket } from "node:tls"
import { messageOf } from "../errors.ts"
import type { Certificates } from "./certificates.ts"
import { codeOf } from "./dial.ts"
import { endpointOf } from "./hosts.ts"

export const TLS_ADVICE = {
  untrusted:
    'its certificate is not trusted. Name its authority\'s certificate in "network.ca", or for a self-signed site set "network.selfSigned: true"',
  misfit:
    'its certificate is out of date, or for another name. To audit such a site all the same, set "network.selfSigned: true"',
  client: 'the server wants a client certificate that it accepts. Give the site\'s in "network.clientCertificate"',
} as const

const HANDSHAKE_TIMEOUT_MS = 15_000
const OF_TLS = /^ERR_(SSL|TLS)_|CERT|SIGNATURE/
const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/
/** With these the issuer may well be one of ours, and the browser, which does not know it, would blame that. */
const MISFIT = /ALTNAME_INVALID|CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/

/** Whom the run trusts over TLS, and to whom it shows its client certificate. */
export class Trust {
  readonly #certificates: Certificates
  readonly #contexts = new Map<string, SecureContext>()
  /** The hosts and ports whose certificate no private authority has signed. */
  readonly #leftToBrowser = new Set<string>()
  /** The site's host and port, and those that redirected to it. */
  readonly site = new Set<string>()
  /** By host and port. A certificate does not mend itself, so these are kept. */
  readonly faults = new Map<string, string>()

  constructor(certificates: Certificates) {
    this.#certificates = certificates
  }

  /** Whether the browser, left to itself, might judge a host otherwise than the recipe asks. */
  concerns(endpoint: string): boolean {
    const { authorities } = this.#certificates
    return this.#isSpecial(endpoint) || (authorities().length > 0 && !this.#leftToBrowser.has(endpoint))
  }

  #isSpecial(endpoint: string): boolean {
    const { client, selfSigned } = this.#certificates
    return this.site.has(endpoint) && (selfSigned || client !== undefined)
  }

  /** Shakes hands for HTTP/1.1. Rejects with the cause in plain words, and the option that mends it. */
  async secure(connection: Duplex, host: string, port: number): Promise<TLSSocket> {
    const tls = await import("node:tls")
    const { authorities, client, selfSigned } = this.#certificates
    const endpoint = endpointOf(host, port)
    const isSite = this.site.has(endpoint)
    const secureContext = this.#context(isSite ? "site" : "others", () =>
      tls.createSecureContext({ ca: [...tls.getCACertificates(), ...authorities()], ...(isSite && client) }),
    )
    const options = { secureContext, rejectUnauthorized: !(isSite && selfSigned) }
    const socket = await handshake(connection, host, options).catch((cause: unknown) => {
      throw new Error(this.#note(endpoint, cause), { cause })
    })
    return this.#watch(endpoint, socket)
  }

  #note(endpoint: string, error: unknown): string {
    const reason = reasonOf(error)
    if (OF_TLS.test(codeOf(error) ?? "")) this.faults.set(endpoint, reason)
    return reason
  }

  /** In TLS 1.3 a server turns a client certificate down only after the handshake. */
  #watch(endpoint: string, socket: TLSSocket): TLSSocket {
    return socket.on("error", (error) => this.#note(endpoint, error))
  }

  /** The connection that the gateway makes in the browser's place. Nothing, if the browser is to shake hands itself. */
  async secureForBrowser(connection: Duplex, host: string, port: number): Promise<TLSSocket | undefined> {
    const endpoint = endpointOf(host, port)
    if (this.#isSpecial(endpoint)) return this.secure(connection, host, port)
    const tls = await import("node:tls")
    const ca = [...this.#certificates.authorities()]
    const secureContext = this.#context("private", () => tls.createSecureContext({ ca }))
    try {
      return this.#watch(endpoint, await handshake(connection, host, { secureContext, rejectUnauthorized: true }))
    } catch (error) {
      const code = codeOf(error) ?? ""
      if (MISFIT.test(code)) this.faults.set(endpoint, reasonOf(error))
      // A connection that only broke says nothing of the certificate.
      if (OF_TLS.test(code)) this.#leftToBrowser.add(endpoint)
      return undefined
    }
  }

  /** Reading the authorities takes tens of milliseconds, so each context is made once. */
  #context(purpose: string, create: () => SecureContext): SecureContext {
    const context = this.#contexts.get(purpose) ?? create()
    this.#contexts.set(purpose, context)
    return context
  }
}

async function handshake(connection: Duplex, host: string, options: ConnectionOptions): Promise<TLSSocket> {
  const tls = await import("node:tls")
  const servername = isIP(host) === 0 ? host : undefined
  const socket = tls.connect({ ...options, socket: connection, host, servername, ALPNProtocols: ["http/1.1"] })
  const closed = new AbortController()
  socket.on("error", () => {}).once("close", () => closed.abort())
  const timer = setTimeout(() => socket.destroy(new Error("the TLS handshake timed out")), HANDSHAKE_TIMEOUT_MS)
  try {
    await once(socket, "secureConnect", { signal: closed.signal })
    return socket
  } finally {
    clearTimeout(timer)
  }
}

function reasonOf(error: unknown): string {
  const code = codeOf(error) ?? ""
  if (UNTRUSTED.test(code)) return `${TLS_ADVICE.untrusted} (${code})`
  if (MISFIT.test(code)) return `${TLS_ADVICE.misfit} (${code})`
  if (/ALERT_.*(CERTIFICATE|UNKNOWN_CA|HANDSHAKE_FAILURE)/.test(code)) return `${TLS_ADVICE.client} (${code})`
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code)) return "the server does not speak https on that port"
  return code === "ECONNRESET" ? "the server dropped the connection" : messageOf(error)
}
