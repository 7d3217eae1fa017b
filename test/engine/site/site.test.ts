import * as fc from "fast-check"
import { expect, test, vi } from "vitest"
import { openGateway } from "../../../engine/network/gateway.ts"
import { makePace } from "../../../engine/network/pace.ts"
import { openSite } from "../../../engine/site/site.ts"
import { redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { pretend, serveHttps, using } from "../network/networks.ts"

async function open(source, { routes = {}, allow = [], pace = makePace(() => {}) } = {}) {
  const gateway = await using(openGateway(pretend(routes)))
  return using(openSite(typeof source === "string" ? { url: source } : source, { allow, gateway, pace }))
}

const those = (judge, addresses) => addresses.filter((address) => judge(new URL(address)))

test("a start address that redirects to https and then to www moves the site there", async () => {
  const plain = await serve(({ url }) => redirect(`https://shop.test${url.pathname}`, 301))
  const secure = await serveHttps(["shop.test", "www.shop.test"], ({ headers }, response) => {
    if (headers.host === "shop.test") response.writeHead(308, { location: "https://www.shop.test/en/" })
    response.end()
  })
  const routes = { "shop.test:80": plain.port, "shop.test:443": secure, "www.shop.test:443": secure }
  const site = await open("http://shop.test/a?b=1#/c", { routes })
  expect(site.start.href).toBe("https://www.shop.test/a?b=1#/c")
  const passed = ["http://shop.test/", "https://shop.test/", "https://www.shop.test/"]
  expect(those(site.mayVisit, [...passed, "http://www.shop.test/"])).toEqual(passed)
  expect(plain.requests.map(({ method, url }) => `${method} ${url.href}`)).toEqual(["HEAD http://shop.test/a?b=1"])
})

test.for([
  ["http://www.shop.test/", "http://shop.test/", "http://shop.test"],
  ["http://localhost:5000/", "https://localhost:5001/", "https://localhost:5001"],
  ["http://shop.test/", "http://login.shop.test/", "http://shop.test"],
  ["http://shop.test/", "https://other.test/", "http://shop.test"],
  ["http://shop.test/", "http://shop.test:8080/", "http://shop.test"],
  ["http://shop.test/", "ftp://shop.test/", "http://shop.test"],
  ["http://shop.test/", "http://[", "http://shop.test"],
  ["http://shop.test/", "/", "http://shop.test"],
])("from %s, a redirect to %s leaves the site at %s", async ([start, location, origin]) => {
  const server = await serve(() => redirect(location))
  const { hostname, port } = new URL(start)
  const site = await open(start, { routes: { [`${hostname}:${port || 80}`]: server.port } })
  expect(site.start.origin).toBe(origin)
})

test("a move to www is found behind a redirect within the origin", async () => {
  const { port } = await serve({ "/": redirect("/en/"), "/en/": redirect("http://www.shop.test/en/") })
  expect((await open("http://shop.test/", { routes: { "shop.test:80": port } })).start.host).toBe("www.shop.test")
})

test("https is never given up for http", async () => {
  const port = await serveHttps(["shop.test"], (_, response) => {
    response.writeHead(302, { location: "http://shop.test/" }).end()
  })
  expect((await open("https://shop.test/", { routes: { "shop.test:443": port } })).start.protocol).toBe("https:")
})

test("GET is tried where HEAD is refused", async () => {
  const { port } = await serve(({ method }) => (method === "HEAD" ? { status: 405 } : redirect("https://shop.test/")))
  expect((await open("http://shop.test/", { routes: { "shop.test:80": port } })).start.protocol).toBe("https:")
})

test("a preflight that fails is no error", async () => {
  const { port } = await serve(({ response }) => (response.socket.resetAndDestroy(), null))
  for (const start of ["http://shop.test/", "http://shop.test:81/", "http://typo.test/"]) {
    expect((await open(start, { routes: { "shop.test:80": port } })).start.href).toBe(start)
  }
})

test("a preflight that is told to wait holds the pace", async () => {
  const { port } = await serve(() => ({ status: 429, headers: { "retry-after": "9" } }))
  const pace = { turn: async () => {}, hold: vi.fn() }
  await open("http://shop.test/", { routes: { "shop.test:80": port }, pace })
  expect(pace.hold).toHaveBeenCalledWith("9", 0)
})

test.for(["http://127.0.0.1:81/", "http://[::1]:81/", "https://localhost:81/"])("%s gets no preflight", async (url) => {
  const gateway = { setSite: vi.fn(), connect: vi.fn() }
  await using(openSite({ url }, { allow: [], gateway, pace: makePace(() => {}) }))
  expect(gateway.connect).not.toHaveBeenCalled()
})

test("credentials are taken off the start address, decoded, and not sent ahead", async () => {
  const server = await serve({})
  const site = await open("http://qa:p%40ss%@shop.test/a", { routes: { "shop.test:80": server.port } })
  expect([site.start.href, site.credentials]).toEqual(["http://shop.test/a", { username: "qa", password: "p@ss%" }])
  expect(server.requests[0].headers.authorization).toBeUndefined()
  expect((await open("http://shop.test/")).credentials).toBeUndefined()
})

test("a site that is no web address is a clear error", async () => {
  await expect(open("ftp://shop.test/")).rejects.toThrow("is not a web address")
})

test("the run may go to the site's origin and to allow, over http(s) alone", async () => {
  const site = await open("https://shop.test/", { allow: ["https://pay.test"] })
  const inside = ["https://shop.test/a", "https://pay.test/b"]
  const near = ["http://shop.test/", "https://shop.test:8443/", "https://a.shop.test/", "https://shop.test@x.test/"]
  expect(those(site.mayVisit, [...inside, ...near, "blob:https://shop.test/1", "file:///a"])).toEqual(inside)
})

test.for([
  ["https://www.shop.co.uk", ["http://www.shop.co.uk:81", "wss://api.shop.co.uk"], ["https://other.co.uk", "data:,"]],
  ["https://shop.github.io", ["https://cdn.test"], ["https://other.github.io"]],
  ["http://localhost:3000", ["http://localhost:8000"], ["http://intranet"]],
  ["http://127.0.0.1:3000", ["http://127.0.0.1:8000"], ["http://127.1.0.1"]],
])("%s tells its own resources from a third party's", async ([start, own, others]) => {
  const site = await open(start, { allow: ["https://cdn.test"] })
  expect(those(site.isOwn, [own, others].flat())).toEqual(own)
})

test("twins are adopted and share the site's keys; other origins are left alone", async () => {
  const site = await open("https://shop.test/", { allow: ["http://www.shop.test"] })
  for (const twin of ["http://shop.test//a?b#/c", "https://www.shop.test//a?b#/c"]) {
    expect([site.adopt(new URL(twin)).href, site.keyOf(new URL(twin))]).toEqual([
      "https://shop.test//a?b#/c",
      "//a?b#/c",
    ])
  }
  for (const other of [
    "https://shop.test:81/a",
    "https://a.shop.test/a",
    "http://www.shop.test/a",
    "mailto:a@b.test",
  ]) {
    expect([site.adopt(new URL(other)).href, site.keyOf(new URL(other))]).toEqual([other, other])
  }
})

test("an address is stored without the site's origin, and never with credentials", async () => {
  const site = await open("https://shop.test/")
  expect(site.addressOf(new URL("https://a:b@shop.test/a?b#/c"))).toBe("/a?b#/c")
  expect(site.addressOf(new URL("https://a:b@pay.test/a"))).toBe("https://pay.test/a")
  expect(site.urlOf("https://pay.test/a").href).toBe("https://pay.test/a")
})

test("a served folder's addresses and keys hold on the port of another run", async () => {
  const { folder } = workspace({ "page.html": "served" })
  const source = { root: folder, start: "/page.html" }
  const [first, second] = [await open(source), await open(source)]
  expect([first.served, await (await fetch(first.start)).text()]).toEqual([folder, "served"])
  expect(first.keyOf(first.urlOf("/dir/index.html"))).toBe("/dir/")

  const tail = fc.string({ unit: fc.constantFrom(..."/\\@:?#%.aé ".split("")) })
  const roundTrip = fc.property(tail, (rest) => {
    const url = new URL(`${first.start.origin}/${rest}`)
    const moved = second.urlOf(first.addressOf(url))
    expect(moved.href).toBe(url.href.replace(first.start.origin, second.start.origin))
    expect(second.keyOf(moved)).toBe(first.keyOf(url))
  })
  await fc.assert(roundTrip, { seed: 1 })
})
