import ipaddr, { type IPv4, type IPv6 } from "ipaddr.js"

/** From the least private to the most. No run may connect to what is `forbidden`. */
export const REACHES = ["public", "private", "loopback", "forbidden"] as const
export type Reach = (typeof REACHES)[number]

/** The metadata services that are not on a link-local address. */
const METADATA = [
  "100.100.100.200/32", // Alibaba Cloud
  "168.63.129.16/32", // Azure's WireServer
  "192.0.0.192/32", // Oracle Cloud Classic
  "fd00:ec2::/32", // AWS
  "fd20:ce::254/128", // Google Cloud
  "fd00:c1::a9fe:a9fe/128", // Oracle Cloud
  "fd00:a9fe:a9fe::1/128", // Akamai
  "fd00:42::42/128", // Scaleway
]

/** By ipaddr.js's names. Its other special ranges are not routed on the internet, and so count as private. */
const RANGES: Readonly<Record<string, Reach>> = {
  unicast: "public",
  loopback: "loopback",
  // A connection to 0.0.0.0 or :: goes to this machine.
  unspecified: "loopback",
  linkLocal: "forbidden",
  multicast: "forbidden",
  broadcast: "forbidden",
}

/** How private an IP address is. */
export function reachOf(address: string): Reach {
  if (!ipaddr.isValid(address)) return "forbidden"
  const parsed = ipaddr.parse(address)
  const judged = (parsed instanceof ipaddr.IPv6 && unwrapped(parsed)) || parsed
  if (METADATA.some((range) => isWithin(judged.toString(), range))) return "forbidden"
  return RANGES[judged.range()] ?? "private"
}

export const isMorePrivate = (a: Reach, b: Reach): boolean => REACHES.indexOf(a) > REACHES.indexOf(b)

/** Whether `address` is an IP address in `range`, which is in CIDR notation. */
export function isWithin(address: string, range: string): boolean {
  if (!ipaddr.isValid(address) || !ipaddr.isValidCIDR(range)) return false
  const [parsed, [base, bits]] = [ipaddr.parse(address), ipaddr.parseCIDR(range)]
  return parsed.kind() === base.kind() && parsed.match(base, bits)
}

/** The IPv4 address that an IPv6 address stands for. */
function unwrapped(address: IPv6): IPv4 | undefined {
  const bytes = address.toByteArray()
  const last = bytes.slice(12)
  const isZero = (from: number, to: number): boolean => bytes.slice(from, to).every((byte) => byte === 0)
  switch (address.range()) {
    case "ipv4Mapped":
    case "rfc6145":
      return new ipaddr.IPv4(last)
    // NAT64. Only a /96 prefix keeps the address at the end (RFC 6052, section 2.2).
    case "rfc6052":
      return isZero(8, 12) ? new ipaddr.IPv4(last) : undefined
    case "6to4":
      return new ipaddr.IPv4(bytes.slice(2, 6))
    // RFC 4380, section 4.
    case "teredo":
      return new ipaddr.IPv4(last.map((byte) => byte ^ 0xff))
    // The deprecated "IPv4-compatible" form (RFC 4291, section 2.5.5.1).
    default:
      return isZero(0, 12) ? new ipaddr.IPv4(last) : undefined
  }
}
