import net from "node:net"

// A site as people type it, in a recipe or on the command line.

export const HTML_FILE = /\.x?html?$/i
const HOST_AND_PORT = /^(?<host>\[[\da-f:]+\]|[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*)(?<port>:\d+)?(?:[/?#]|$)/iu

/** The address that a browser's address bar would make of `text`, if it starts with a host. */
export function withScheme(text: string): string | undefined {
  const { host, port } = HOST_AND_PORT.exec(text)?.groups ?? {}
  if (host === undefined) return undefined
  const isLocal = /(^|\.)localhost$/i.test(host) || net.isIPv4(host) || host.startsWith("[")
  // `dist/index.html` and `index.html` are paths that do not exist, not hosts.
  if (!isLocal && port === undefined && (!host.includes(".") || HTML_FILE.test(host))) return undefined
  const isPlain = port === undefined ? isLocal : !port.endsWith("443")
  return `${isPlain ? "http" : "https"}://${text}`
}
