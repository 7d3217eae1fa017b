import { createHash, randomBytes } from "node:crypto"
import { once } from "node:events"
import net from "node:net"
import { buffer, text } from "node:stream/consumers"
import { setImmediate as nextTurn } from "node:timers/promises"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { expect, onTestFinished, test } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { systemDialer } from "../../../engine/network/connect.ts"

import { page, serve } from "../../sites.ts"
import { acquire, failure, gatewayOn, hasIpv6, pretend, serveTcp, using } from "./networks.ts"

const GREETING = [5, 1, 0]
const named = (name) => [3, name.length, ...Buffer.from(name)]
const request = (address, port, command = 1) => [5, command, 0, ...address, port >> 8, port & 255]
const dial = (gateway, host, port) => gateway.connect(new URL(`http://${host}:${port}`))
const hello = (socket) => socket.resume().end("hello")
const silent = (address, port, signal) => once(signal, "abort").then(() => Promise.reject(signal.reason))

function connect(gateway) {
  const client = net.connect({ host: "127.0.0.1", port: Number(new URL(gateway.proxy).port), noDelay: true })
  onTestFinished(() => void client.destroy())
  return client
}

/** Sends `bytes` to the proxy, and reads until it closes. */
async function exchange(gateway, bytes) {
  const client = connect(gateway)
  client.write(Buffer.from(bytes))
  const answer = await buffer(client)
  return { method: answer[1], reply: answer[3], rest: answer.subarray(12) }
}

async function tunnel(gateway, port) {
  const client = connect(gateway)
  client.write(Buffer.from(GREETING))
  await once(client, "data")
  client.write(Buffer.from(request(named("127.0.0.1"), port)))
  await once(client, "data")
  return client
}

test("a client reaches a server by name and by IPv4 address", async () => {
  const [gateway, port] = [await using(gatewayOn()), await serveTcp(hello)]
  for (const address of [named("localhost"), named("app.localhost"), [1, 127, 0, 0, 1]]) {
    const { reply, rest } = await exchange(gateway, [...GREETING, ...request(address, port), 0])
    expect([reply, rest.toString()]).toEqual([0, "hello"])
  }
})

test.runIf(await hasIpv6())("localhost bound to IPv6 alone is reached", async () => {
  const [gateway, port] = [await using(gatewayOn()), await serveTcp(hello, "::1")]
  expect(await text(await dial(gateway, "localhost", port))).toBe("hello")
  expect(await text(await dial(gateway, "[::1]", port))).toBe("hello")
})

test("an IPv6 address is dialled, and its fault found, in any spelling", async () => {
  const gateway = await using(gatewayOn({ dialer: () => Promise.reject(failure("ECONNREFUSED")) }))
  await exchange(gateway, [...GREETING, ...request([4, ...Buffer.alloc(15), 1], 81)])
  expect(gateway.faultOf(new URL("http://[0:0::1]:81/"))).toBe("nothing listens at [::1]:81")
})

test("a handshake may come a byte at a time, and data right behind it", async () => {
  const gateway = await using(gatewayOn())
  const port = await serveTcp((socket) => socket.once("data", (data) => socket.end(data)))
  const client = connect(gateway)
  const answer = buffer(client)
  const bytes = [...GREETING, ...request(named("localhost"), port)]
  for (const byte of bytes.slice(0, -1)) {
    client.write(Uint8Array.of(byte))
    await nextTurn()
  }
  client.write(Buffer.from([bytes.at(-1), ...Buffer.from("early")]))
  expect((await answer).subarray(12).toString()).toBe("early")
})

test("what is not a plain CONNECT is refused, and the gateway carries on", async () => {
  const [gateway, port] = [await using(gatewayOn()), await serveTcp(hello)]
  const good = request(named("localhost"), port)
  expect((await exchange(gateway, [5, 1, 2])).method).toBe(0xff)
  expect((await exchange(gateway, [...GREETING, ...request(named("localhost"), port, 3)])).reply).toBe(7)
  expect((await exchange(gateway, [...GREETING, ...request([9], port)])).reply).toBe(8)
  for (const bytes of [Buffer.from("GET / HTTP/1.1\r\n\r\n"), Buffer.from([...GREETING, ...good.slice(0, 7)])]) {
    const client = connect(gateway).on("error", () => {})
    await new Promise((resolve) => client.resume().end(bytes).on("close", resolve))
  }
  expect((await exchange(gateway, [...GREETING, ...good, 0])).reply).toBe(0)
})

test("a large response arrives whole though the server closes at once", async () => {
  const body = randomBytes(16 << 20)
  const digest = (bytes) => createHash("sha256").update(bytes).digest("hex")
  const [gateway, port] = [await using(gatewayOn()), await serveTcp((socket) => socket.resume().end(body))]
  const { rest } = await exchange(gateway, [...GREETING, ...request(named("localhost"), port), 0])
  expect(digest(rest)).toBe(digest(body))
})

test("a reset is passed on as a reset", async () => {
  const gateway = await using(gatewayOn())
  const client = await tunnel(gateway, await serveTcp((socket) => socket.on("data", () => socket.resetAndDestroy())))
  client.write("go")
  await expect(text(client)).rejects.toMatchObject({ code: "ECONNRESET" })
})

test("a client that leaves frees the server's connection", async () => {
  const closed = Promise.withResolvers()
  const gateway = await using(gatewayOn())
  const client = await tunnel(gateway, await serveTcp((socket) => socket.resume().on("close", closed.resolve)))
  client.destroy()
  await expect(closed.promise).resolves.toBe(false)
})

test("a name is resolved once, and connections go to that address", async () => {
  const port = await serveTcp(hello)
  const [asked, dialled] = [[], []]
  const gateway = await using(
    gatewayOn({
      resolver: async (name) => [`127.0.1.${asked.push(name)}`],
      dialer: (address, _, signal) => (dialled.push(address), systemDialer("127.0.0.1", port, signal)),
    }),
  )
  await Promise.all([dial(gateway, "Shop.test", 80), dial(gateway, "shop.test", 443)])
  expect([asked, dialled]).toEqual([["shop.test"], ["127.0.1.1", "127.0.1.1"]])
})

test("an address that stays silent does not hold up the next", async () => {
  const port = await serveTcp(hello)
  const dialer = (address, ...rest) => (address === "127.0.0.1" ? systemDialer : silent)(address, ...rest)
  const gateway = await using(gatewayOn({ resolver: async () => ["::1", "127.0.0.1"], dialer }))
  expect(await text(await dial(gateway, "shop.test", port))).toBe("hello")
})

test("a slow address is still waited for when the next one fails", async () => {
  const port = await serveTcp(hello)
  const secondTried = Promise.withResolvers()
  const dialer = async (address, ...rest) => {
    if (address === "127.0.0.1") return secondTried.promise.then(() => systemDialer(address, ...rest))
    secondTried.resolve()
    throw failure("ENETUNREACH")
  }
  const gateway = await using(gatewayOn({ resolver: async () => ["127.0.0.1", "::1"], dialer }))
  expect(await text(await dial(gateway, "shop.test", port))).toBe("hello")
})

test.for([
  ["the name shop.test does not resolve", { resolver: () => Promise.reject(failure("ENOTFOUND")) }],
  ["nothing listens at shop.test:443", { dialer: () => Promise.reject(failure("ECONNREFUSED")) }],
  ["there is no route to shop.test:443", { dialer: () => Promise.reject(failure("EHOSTUNREACH")) }],
  ["the connection to shop.test:443 failed (EMFILE)", { dialer: () => Promise.reject(failure("EMFILE")) }],
  ["shop.test:443 accepted no connection in 0.02 s", { dialer: silent, connectTimeout: 20 }],
])("a fault is put in plain words: %s", async ([words, network]) => {
  const gateway = await using(gatewayOn({ ...pretend({ "shop.test:1": undefined }), ...network }))
  await expect(gateway.connect(new URL("https://shop.test"))).rejects.toThrow(words)
  expect(gateway.faultOf(new URL("https://shop.test/cart"))).toBe(words)
  expect(gateway.faultOf(new URL("http://shop.test/cart"))).toBeUndefined()
})

test("a later success clears the fault, and a failed look-up is tried again", async () => {
  const network = pretend({ "shop.test:80": await serveTcp(hello) })
  let lookUps = 0
  const resolver = (name) => network.resolver(lookUps++ === 0 ? "nowhere.test" : name)
  const gateway = await using(gatewayOn({ ...network, resolver }))
  await expect(dial(gateway, "shop.test", 80)).rejects.toThrow("does not resolve")
  await dial(gateway, "shop.test", 80)
  expect(gateway.faultOf(new URL("http://shop.test/"))).toBeUndefined()
})

test("no socket outlives the scope", async () => {
  const port = await serveTcp(() => {})
  const dialer = (address, ...rest) => (address === "127.0.0.1" ? systemDialer : silent)(address, ...rest)
  const { value: gateway, close } = await acquire(gatewayOn({ dialer }))
  const clients = [connect(gateway), await tunnel(gateway, port)]
  const closed = clients.map((client) => new Promise((done) => client.resume().on("error", done).on("close", done)))
  const own = await dial(gateway, "127.0.0.1", port)
  const opening = dial(gateway, "[::1]", port).catch((error) => error.message)
  await nextTurn()
  await close()
  await Promise.all(closed)
  expect([own.destroyed, await opening]).toEqual([true, "the run has ended"])
  await expect(dial(gateway, "127.0.0.1", port)).rejects.toThrow("the run has ended")
})

test("all of Chromium's traffic passes the gateway, loopback included", async () => {
  const site = await serve({
    "/": page('<script src="http://localhost:81/name.js"></script>'),
    "/name.js": { headers: { "content-type": "text/javascript" }, body: "document.title = 'Loaded'" },
    "/reset": ({ response }) => (response.socket.resetAndDestroy(), null),
  })
  const gateway = await using(gatewayOn(pretend({ "shop.test:80": site.port, "localhost:81": site.port })))
  const { path } = await Effect.runPromise(findBrowser())
  const proxy = { server: gateway.proxy, bypass: "<-loopback>" }
  const browser = await chromium.launch({ executablePath: path, proxy })
  onTestFinished(() => browser.close())
  const open = async (url) => {
    const tab = await browser.newPage()
    await tab.goto(url)
    return tab.title()
  }

  expect(await open("http://shop.test/")).toBe("Loaded")
  await expect(open("http://shop.test/reset")).rejects.toThrow("ERR_CONNECTION_RESET")
  await expect(open("http://shop.test:3000/")).rejects.toThrow("ERR_SOCKS_CONNECTION_FAILED")
  expect(gateway.faultOf(new URL("http://shop.test:3000/"))).toBe("nothing listens at shop.test:3000")
  // The server does listen there, but not in the gateway's network.
  await expect(open(site.origin)).rejects.toThrow("ERR_SOCKS_CONNECTION_FAILED")
})
