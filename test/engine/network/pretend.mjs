// Loaded into the command line under test, in place of the world's name servers and routes. See `pretendIn`.
import dns from "node:dns/promises"
import { syncBuiltinESMExports } from "node:module"
import net from "node:net"

const names = JSON.parse(process.env.PRETEND_NAMES)

dns.lookup = async (name) => {
  if (!Object.hasOwn(names, name)) throw Object.assign(new Error(name), { code: "ENOTFOUND" })
  return [{ address: names[name], family: net.isIP(names[name]) }]
}
syncBuiltinESMExports()

// oxlint-disable-next-line typescript/unbound-method -- it is called with its socket
const { connect } = net.Socket.prototype
net.Socket.prototype.connect = function (given, ...rest) {
  const options = Array.isArray(given) ? given[0] : given
  if (options.host !== undefined && options.host !== "::1") options.host = "127.0.0.1"
  return connect.call(this, given, ...rest)
}
