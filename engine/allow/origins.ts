import { bareHost, endpointOf, endpointOfUrl, portOf } from "../network/hosts.ts"
import { isWithin } from "../network/reach.ts"
import { LOCALHOST } from "../network/resolve.ts"

const THIS_MACHINE = ["127.0.0.0/8", "::1/128", "0.0.0.0/32"]

/** By its spelling alone. A name server could answer otherwise next time, and a look-up is itself a message. */
export function isLoopback(host: string): boolean {
  const bare = bareHost(host)
  return LOCALHOST.test(bare) || THIS_MACHINE.some((range) => isWithin(bare, range))
}

/** Whether an assistant's run may connect there. A connection has no scheme, so an origin counts by host and port. */
export function fenceOf(origins: ReadonlyArray<string>): (host: string, port: number) => boolean {
  const endpoints = new Set(origins.flatMap((origin) => URL.parse(origin) ?? []).map(endpointOfUrl))
  return (host, port) => isLoopback(host) || endpoints.has(endpointOf(host, port))
}

/** The origins, of those addresses, that a person has yet to allow. */
export function unallowed(addresses: ReadonlyArray<string>, origins: ReadonlyArray<string>): Array<string> {
  const mayReach = fenceOf(origins)
  const urls = addresses.flatMap((address) => URL.parse(address) ?? [])
  return [...new Set(urls.filter((url) => !mayReach(url.hostname, portOf(url))).map(({ origin }) => origin))]
}
