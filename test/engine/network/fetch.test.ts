import { gzipSync } from "node:zlib"
import { expect, test, vi } from "vitest"
import { makeFetch } from "../../../engine/network/fetch.ts"
import { makePace } from "../../../engine/network/pace.ts"
import { redirect, serve } from "../../sites.ts"
import { gatewayOn, pretend, serveHttps, using } from "./networks.ts"

async function fetcher({ network = {}, ...options } = {}) {
  const gateway = await using(gatewayOn(network))
  const defaults = { gateway, pace: makePace(() => {}), mayVisit: () => true, headersFor: () => ({}), retries: 0 }
  const fetch = makeFetch({ ...defaults, ...options })
  return (url, signal = new AbortController().signal) => fetch(new URL(url), signal)
}

/** Gives each reply in turn. */
const inTurn =
  (...replies) =>
  (request) => {
    const reply = replies.shift()
    return typeof reply === "function" ? reply(request) : reply
  }
const drop = ({ response }) => (response.socket.destroy(), null)

test("a request passes the gateway, names Curbcut and is unpacked", async () => {
  const site = await serve({ "/a": { headers: { "content-encoding": "gzip" }, body: gzipSync("packed") } })
  const fetch = await fetcher({ network: pretend({ "shop.test:80": site.port }) })
  expect(await (await fetch("http://shop.test/a")).text()).toBe("packed")
  expect(site.requests[0].headers).toMatchObject({
    host: "shop.test",
    "user-agent": expect.stringContaining("Curbcut/"),
  })
})

test("each hop of a redirect gets its own headers, and the response has the last address", async () => {
  const other = await serve({ "/end": "done" })
  const site = await serve({ "/": redirect("/next", 308), "/next": redirect(`${other.origin}/end`) })
  const login = { Authorization: "Bearer token", Cookie: "id=1" }
  const fetch = await fetcher({ headersFor: (url) => (url.origin === site.origin ? login : {}) })
  const response = await fetch(site.origin)
  expect([response.url, await response.text()]).toEqual([`${other.origin}/end`, "done"])
  const sent = [...site.requests, ...other.requests].map(({ headers }) => [headers.authorization, headers.cookie])
  expect(sent).toEqual([Object.values(login), Object.values(login), [undefined, undefined]])
})

test("a redirect written in raw UTF-8 is followed as a browser follows it", async () => {
  const site = await serve({ "/": redirect(Buffer.from("/café").toString("latin1")), "/caf%C3%A9": "found" })
  expect(await (await (await fetcher())(site.origin)).text()).toBe("found")
})

test("an address outside the site is never asked for, directly or by redirect", async () => {
  const other = await serve({})
  const site = await serve({ "/": redirect(other.origin.replace("//", "//user:secret@")) })
  const fetch = await fetcher({ mayVisit: (url) => url.origin === site.origin })
  const advice = `is outside the site. To go there, add ${other.origin} to "allow".`
  await expect(fetch(other.origin)).rejects.toThrow(`${other.origin}/ ${advice}`)
  await expect(fetch(site.origin)).rejects.toThrow(`${site.origin}/ redirects to ${other.origin}/, which ${advice}`)
  expect(other.requests).toEqual([])
})

test("an endless redirect ends", async () => {
  const site = await serve(() => redirect("/again"))
  await expect((await fetcher())(site.origin)).rejects.toThrow("redirects more than 20 times")
})

test("passing faults are retried", async () => {
  const site = await serve(inTurn(drop, { status: 502 }, "at last"))
  expect(await (await (await fetcher({ retries: 2 }))(site.origin)).text()).toBe("at last")
})

test("an error status is returned: a 5xx after its retries, a 404 at once", async () => {
  const site = await serve({ "/down": { status: 500, body: "sorry" } })
  const fetch = await fetcher({ retries: 1 })
  const [down, gone] = [await fetch(`${site.origin}/down`), await fetch(`${site.origin}/gone`)]
  expect([down.status, await down.text(), site.loads("/down").length]).toEqual([500, "sorry", 2])
  expect([gone.status, site.loads("/gone").length]).toEqual([404, 1])
})

test("Retry-After holds the pace, and each attempt waits its turn", async () => {
  const busy = (status) => ({ status, headers: { "retry-after": "9" } })
  const site = await serve(inTurn(busy(429), busy(503), "fine"))
  const pace = { turn: vi.fn(async () => {}), hold: vi.fn(() => true) }
  expect((await (await fetcher({ pace, retries: 2 }))(site.origin)).status).toBe(200)
  expect(pace.hold.mock.calls.flat()).toEqual(["9", 0, "9", 1])
  expect(pace.turn).toHaveBeenCalledTimes(3)
})

test("a site that asks for an hour is not asked again", async () => {
  const site = await serve(() => ({ status: 429, headers: { "retry-after": "3600" } }))
  expect((await (await fetcher({ retries: 2 }))(site.origin)).status).toBe(429)
  expect(site.requests).toHaveLength(1)
})

test("a fault that lasts is a sentence with its cause", async () => {
  const site = await serve({ "/drop": drop, "/hang": null })
  const fetch = await fetcher({ timeout: 50, network: pretend({ "shop.test:80": site.port }) })
  const causes = {
    "http://shop.test/drop": "the server dropped the connection",
    "http://shop.test/hang": "the server did not answer in time",
    "http://shop.test:3000/": "nothing listens at shop.test:3000",
    "http://typo.test/": "the name typo.test does not resolve",
    "https://shop.test:80/": "the server does not speak https on that port",
  }
  for (const [url, cause] of Object.entries(causes)) {
    await expect(fetch(url)).rejects.toThrow(`${url} could not be fetched: ${cause}.`)
  }
})

test("a body that stalls fails, and is not taken for whole", async () => {
  const site = await serve(({ response }) => (response.write("half"), null))
  const response = await (await fetcher({ timeout: 1000 }))(site.origin)
  await expect(response.text()).rejects.toThrow()
})

test("an abort ends a request with its reason, and no retry", async () => {
  const stop = new AbortController()
  const site = await serve(() => (stop.abort(new Error("stopped")), null))
  await expect((await fetcher({ retries: 3 }))(site.origin, stop.signal)).rejects.toThrow("stopped")
  expect(site.requests).toHaveLength(1)
})

test("a header that cannot be sent is named, and its value is not", async () => {
  const site = await serve({})
  const fetch = await fetcher({ headersFor: () => ({ Authorization: "top\nsecret" }) })
  await expect(fetch(site.origin)).rejects.toThrow(/fetched: the header "Authorization" holds a character/)
})

test("https is checked against the name that was asked for", async () => {
  const port = await serveHttps(["shop.test"], (request, response) => response.end(request.socket.servername))
  const fetch = await fetcher({ network: pretend({ "shop.test:443": port, "other.test:443": port }) })
  expect(await (await fetch("https://shop.test/")).text()).toBe("shop.test")
  await expect(fetch("https://other.test/")).rejects.toThrow("for another name")
})

test("a certificate that nobody vouches for is refused", async () => {
  const port = await serveHttps(["shop.test"], (_, response) => response.end(), { trusted: false })
  const fetch = await fetcher({ network: pretend({ "shop.test:443": port }) })
  await expect(fetch("https://shop.test/")).rejects.toThrow("network.selfSigned")
})
