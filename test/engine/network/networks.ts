import { once } from "node:events"
import https from "node:https"
import net from "node:net"
import tls from "node:tls"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { generate } from "selfsigned"
import { onTestFinished } from "vitest"
import { systemDialer } from "../../../engine/network/connect.ts"
import { openGateway } from "../../../engine/network/gateway.ts"
import { summarize } from "../../workspace.ts"

/** Acquires a scoped resource until `close`, or the end of the test. */
export async function acquire<A>(resource: Effect.Effect<A, unknown, Scope.Scope>) {
  const scope = Scope.makeUnsafe()
  const close = () => Effect.runPromise(Scope.close(scope, Exit.void))
  onTestFinished(close)
  return { value: await Effect.runPromise(Scope.provide(resource, scope)), close }
}

export const using = async <A>(resource: Effect.Effect<A, unknown, Scope.Scope>) => (await acquire(resource)).value

/** A gateway whose site is on loopback, unless another is given. */
export const gatewayOn = (network = {}, site = "http://127.0.0.1:1", allow = []) =>
  Effect.tap(openGateway(network), (gateway) => Effect.sync(() => gateway.setSite(new URL(site), allow)))

export const failure = (code) => Object.assign(new Error(code), { code })

/** A network in which `routes` maps each `name:port` to a port on loopback, and nothing else exists. */
export function pretend(routes) {
  const names = [...new Set(Object.keys(routes).map((endpoint) => endpoint.split(":")[0]))]
  return {
    resolver: async (name) => {
      if (!names.includes(name)) throw failure("ENOTFOUND")
      return [`127.0.1.${names.indexOf(name)}`]
    },
    dialer: async (address, port, signal) => {
      const real = routes[`${names[address.split(".")[3]]}:${port}`]
      if (real === undefined) throw failure("ECONNREFUSED")
      return systemDialer("127.0.0.1", real, signal)
    },
  }
}

/** Addresses that are only ever data: each dialer that is given one connects to loopback in its place. */
export const PUBLIC = "93.184.215.14"
export const PRIVATE = "10.1.2.3"

/** The environment of a command line in which `names` resolve to their addresses, and every address is loopback. */
export const pretendIn = (names, env = {}) => ({
  NODE_OPTIONS: `--import ${new URL("pretend.mjs", import.meta.url).href}`,
  PRETEND_NAMES: JSON.stringify(names),
  ...Object.fromEntries(
    ["HTTP", "HTTPS", "NO"]
      .flatMap((name) => [`${name}_PROXY`, `${name.toLowerCase()}_proxy`])
      .map((name) => [name, undefined]),
  ),
  ...env,
})

/** Runs a recipe through the command line, in a workspace and with an environment. */
export async function auditIn(space, recipe, env) {
  space.write("recipe.yaml", JSON.stringify({ version: 1, steps: ["axe"], ...recipe }))
  const run = await space.curbcut(["run", "recipe.yaml", "--out", "out"], env)
  if (!space.exists("out/results.json")) throw new Error(`No results (exit ${run.code}): ${run.stderr}`)
  return { ...run, ...summarize(JSON.parse(space.read("out/results.json"))) }
}

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server, address = "127.0.0.1") {
  const sockets = []
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})))
  await once(server.listen(0, address), "listening")
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

export const serveTcp = (onConnection, address) => listen(net.createServer(onConnection), address)

/** An https server for `names`, whose certificate this process trusts unless told otherwise. */
export async function serveHttps(names, onRequest, { trusted = true } = {}) {
  const extensions = [{ name: "subjectAltName", altNames: names.map((value) => ({ type: 2, value })) }]
  const subject = [{ name: "commonName", value: names[0] }]
  const { cert, private: key } = await generate(subject, { keyType: "ec", algorithm: "sha256", extensions })
  const before = tls.getCACertificates()
  if (trusted) tls.setDefaultCACertificates([cert])
  onTestFinished(() => tls.setDefaultCACertificates(before))
  return listen(https.createServer({ cert, key }, onRequest))
}

export async function hasIpv6() {
  const server = net.createServer()
  return once(server.listen(0, "::1"), "listening").then(
    () => Boolean(server.close()),
    () => false,
  )
}
