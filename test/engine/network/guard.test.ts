import { PassThrough } from "node:stream"
import { expect, onTestFinished, test, vi } from "vitest"
import { makeFetch } from "../../../engine/network/fetch.ts"
import { openGateway } from "../../../engine/network/gateway.ts"
import { makePace } from "../../../engine/network/pace.ts"
import { failure, gatewayOn, PRIVATE, PUBLIC, using } from "./networks.ts"

// The dialer here opens no socket at all.

const NAMES = {
  "public.test": [PUBLIC],
  "private.test": [PRIVATE],
  "carrier.test": ["100.64.0.9"],
  "loopback.test": ["127.0.0.1"],
  "metadata.test": ["169.254.169.254"],
}

async function guarded(site, { allow = [], names = {}, env } = {}) {
  const dialled = []
  const resolver = async (name) => names[name] ?? NAMES[name] ?? Promise.reject(failure("ENOTFOUND"))
  const dialer = async (address) => (dialled.push(address), new PassThrough())
  const network = { resolver, dialer, env }
  const gateway = await using(site ? gatewayOn(network, site, allow) : openGateway(network))
  const verdict = async (address) => {
    const url = new URL(address)
    return gateway.connect(url).then(
      () => "reached",
      (error) => gateway.blockOf(url)?.cause ?? error.message,
    )
  }
  return { gateway, dialled, verdict }
}

/** Goes past the time for which an answer is remembered. */
function forgetAnswers() {
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 3_600_000)
  onTestFinished(() => clock.mockRestore())
}

test.for([
  ["public", ["public"]],
  ["private", ["public", "private", "carrier"]],
  ["carrier", ["public", "private", "carrier"]],
  ["loopback", ["public", "private", "carrier", "loopback"]],
  ["metadata", ["public"]],
])("a %s site reaches only what is no more private", async ([site, reached]) => {
  const { verdict, dialled } = await guarded(`http://${String(site)}.test`)
  for (const name of Object.keys(NAMES)) await verdict(`http://${name}:81`)
  expect(dialled).toEqual(reached.flatMap((name) => NAMES[`${name}.test`]))
})

test("an address is judged in any spelling", async () => {
  const { verdict, dialled } = await guarded("http://public.test")
  const hosts = "2130706433 0x7f.1 0177.0.0.1 0 [::] [::ffff:127.0.0.1] [64:ff9b::10.0.0.1] [2002:c0a8:101::]"
  for (const host of hosts.split(" ")) expect(await verdict(`http://${host}`)).toBe("more-private")
  expect(dialled).toEqual([])
})

test("with no site yet, only public addresses are reached", async () => {
  const { verdict } = await guarded(undefined)
  expect([await verdict("http://public.test"), await verdict("http://loopback.test")]).toEqual([
    "reached",
    "more-private",
  ])
})

test("allow opens one host and port, and the refusal says so", async () => {
  const { verdict, gateway } = await guarded("http://public.test", { allow: ["http://private.test:81"] })
  expect(await verdict("http://private.test:81")).toBe("reached")
  expect(await verdict("http://private.test:82")).toBe("more-private")
  expect(await verdict(`http://${PRIVATE}:81`)).toBe("more-private")
  expect(gateway.blockOf(new URL("wss://private.test:82/live")).allowedBy).toBe('allow: ["https://private.test:82"]')
})

test.for(["metadata.test", "169.254.169.254", "[fd00:ec2::254]", "[::ffff:a9fe:a9fe]", "[fe80::1]"])(
  "%s is refused even as the site and in allow",
  async (host) => {
    const origin = `http://${host}`
    const { verdict, dialled, gateway } = await guarded(origin, { allow: [origin] })
    expect([await verdict(origin), dialled]).toEqual(["forbidden", []])
    expect(gateway.blockOf(new URL(origin))).not.toHaveProperty("allowedBy")
  },
)

test("each address of an answer is judged, and a private one beside the site's own gains it nothing", async () => {
  const names = { "mixed.test": ["127.0.0.1", "169.254.169.254", PRIVATE, PUBLIC] }
  const { verdict, dialled } = await guarded("http://mixed.test", { names })
  for (const origin of ["http://mixed.test", "http://mixed.test:81"]) expect(await verdict(origin)).toBe("reached")
  expect([await verdict("http://private.test"), dialled]).toEqual(["more-private", [PUBLIC, PUBLIC]])
})

test("rebinding the name of the site or of an allowed origin gains nothing", async () => {
  const names = { "site.test": [PUBLIC], "pay.test": [PUBLIC] }
  const { verdict, dialled } = await guarded("http://site.test", { names, allow: ["http://pay.test"] })
  for (const name of Object.keys(names)) await verdict(`http://${name}`)
  for (const name of Object.keys(names)) names[name] = ["127.0.0.1"]
  forgetAnswers()
  expect([await verdict("http://site.test"), await verdict("http://pay.test")]).toEqual(["rebound", "rebound"])
  expect([await verdict("http://site.test:81"), dialled]).toEqual(["more-private", [PUBLIC, PUBLIC]])
})

test("a site that was first seen on loopback cannot move to a stranger's server", async () => {
  const names = { "site.test": ["127.0.0.1"] }
  const { verdict } = await guarded("http://site.test", { names })
  await verdict("http://site.test")
  names["site.test"] = [PUBLIC]
  forgetAnswers()
  expect(await verdict("http://site.test")).toBe("rebound")
})

test("a site may move between addresses of its own kind", async () => {
  const names = { "site.test": [PRIVATE] }
  const { verdict, dialled } = await guarded("http://site.test", { names })
  await verdict("http://site.test")
  names["site.test"] = ["10.9.9.9"]
  forgetAnswers()
  expect([await verdict("http://site.test"), dialled]).toEqual(["reached", [PRIVATE, "10.9.9.9"]])
})

test("the gateway's own port is no destination", async () => {
  const { verdict, gateway } = await guarded("http://loopback.test")
  const { port } = new URL(gateway.proxy)
  for (const host of ["127.0.0.1", "loopback.test", "0.0.0.0"])
    expect(await verdict(`http://${host}:${port}`)).toBe("forbidden")
})

test("behind a proxy, a name is judged if it resolves here, and a metadata service's even if it does not", async () => {
  const names = { "mixed.test": [PUBLIC, PRIVATE], "proxy.test": [PRIVATE] }
  const { verdict } = await guarded("http://unknown.test", { names, env: { HTTP_PROXY: "proxy.test:3128" } })
  const hosts = ["unknown.test", "private.test", "mixed.test", "127.0.0.1", "metadata.test", "metadata.google.internal"]
  expect(await Promise.all(hosts.map((host) => verdict(`http://${host}`)))).toEqual([
    "reached",
    ...Array(3).fill("more-private"),
    ...Array(2).fill("forbidden"),
  ])
})

test("the engine's own request is refused too, at the first try", async () => {
  const { gateway } = await guarded("http://public.test")
  const connect = vi.spyOn(gateway, "connect")
  const fetch = makeFetch({
    gateway,
    pace: makePace(() => {}),
    mayVisit: () => true,
    headersFor: () => ({}),
    retries: 2,
  })
  await expect(fetch(new URL("http://private.test/sitemap.xml"), new AbortController().signal)).rejects.toThrow(
    'allow: ["http://private.test"]',
  )
  expect(connect).toHaveBeenCalledOnce()
})

test("a scan of the network fills no more than 200 entries", async () => {
  const { verdict, gateway } = await guarded("http://public.test")
  for (let port = 1; port <= 300; port++) await verdict(`http://private.test:${port}`)
  expect([gateway.takeBlocks().length, gateway.takeBlocks().length]).toEqual([200, 0])
})
