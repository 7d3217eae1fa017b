import { isIP } from "node:net"

/** A URL's host name as sockets take it: an IPv6 address has no brackets. */
export function bareHost(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1").toLowerCase()
}

export function portOf(url: URL): number {
  if (url.port !== "") return Number(url.port)
  return url.protocol === "https:" || url.protocol === "wss:" ? 443 : 80
}

/** `host:port`, as it is written in an address. */
export function endpointOf(host: string, port: number): string {
  const bare = bareHost(host)
  return isIP(bare) === 6 ? `[${bare}]:${port}` : `${bare}:${port}`
}

export function endpointOfUrl(url: URL): string {
  return endpointOf(url.hostname, portOf(url))
}
