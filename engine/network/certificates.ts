import { X509Certificate } from "node:crypto"
import fs from "node:fs"
import { messageOf } from "../errors.ts"
import type { NetworkSettings } from "../recipe/recipe.ts"
import type { Environment } from "../recipe/variables.ts"
import { codeOf } from "./dial.ts"

export interface Certificates {
  /** The private authorities, in PEM. */
  readonly authorities: () => ReadonlyArray<string>
  readonly client?: {
    readonly cert?: Buffer
    readonly key?: Buffer
    readonly pfx?: Buffer
    readonly passphrase?: string
  }
  readonly selfSigned: boolean
}

const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g

// Most runs on loopback use no TLS, and do not pay for loading it.
const tls = (): typeof import("node:tls") => process.getBuiltinModule("node:tls")

/** Throws a message for the user if a file of the recipe's is of no use. */
export function loadCertificates(settings: NetworkSettings, env: Environment): Certificates {
  const { ca, clientCertificate, selfSigned = false } = settings
  const own = ca === undefined ? [] : readAuthorities(ca)
  let all: ReadonlyArray<string> | undefined
  return {
    authorities: () => (all ??= [...own, ...extraAuthorities(env["NODE_EXTRA_CA_CERTS"])]),
    client: clientCertificate && readClient(clientCertificate),
    selfSigned,
  }
}

export function readAuthorities(file: string): Array<string> {
  const bytes = fs.readFileSync(file)
  try {
    return (bytes.toString().match(PEM) ?? [bytes]).map((each) => new X509Certificate(each).toString())
  } catch (cause) {
    throw new Error(`${file} is not a certificate. Save it as PEM, in ASCII or UTF-8, or as DER.`, { cause })
  }
}

export function readClient({
  passphrase,
  ...files
}: NetworkSettings["clientCertificate"] & {}): Certificates["client"] {
  const [cert, key, pfx] = [files.cert, files.key, files.pfx].map((file) => (file ? fs.readFileSync(file) : undefined))
  const client = { cert, key, pfx, passphrase }
  try {
    tls().createSecureContext(client)
    return client
  } catch (cause) {
    throw new Error(`The client certificate cannot be used: ${clientFault(cause)}.`, { cause })
  }
}

function clientFault(error: unknown): string {
  const told = `${codeOf(error)} ${messageOf(error)}`
  if (/DECRYPT|mac verify|INTERRUPTED|PASSWORD/i.test(told)) return "its passphrase is missing or wrong"
  if (/MISMATCH/.test(told)) return "the key is not that certificate's"
  return `"cert" and "key" must be PEM files, and "pfx" a PKCS #12 file with current ciphers (${messageOf(error)})`
}

/** Those that Node does not ship, since the variable often names a whole bundle. Node itself warns of a bad file. */
function extraAuthorities(file: string | undefined): Array<string> {
  if (!file) return []
  const bare = (pem: string): string => pem.replace(/\s/g, "")
  const shipped = new Set(tls().rootCertificates.map(bare))
  try {
    return (fs.readFileSync(file, "utf8").match(PEM) ?? []).filter((pem) => !shipped.has(bare(pem)))
  } catch {
    return []
  }
}
