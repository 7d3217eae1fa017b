import dgram from "node:dgram"
import { once } from "node:events"
import { pathToFileURL } from "node:url"
import { expect, onTestFinished, test, vi } from "vitest"
import { NAMELESS, page, redirect, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"
import { auditIn, pretendIn, PUBLIC, serveTcp } from "./networks.ts"

// A real browser on a site that passes for public. All that its pages aim at is a listener of the test's, on loopback.

const ENV = pretendIn({ "shop.test": PUBLIC, "cdn.test": PUBLIC, "api.shop.test": "127.0.0.1" })
const script = (code) => `<script>${code}</script>`
const code = (body) => ({ headers: { "content-type": "text/javascript" }, body })
/** Keeps a page from coming to rest until what it tried has had its time. */
const LINGER = script("fetch('/slow')")
const slow = () => new Promise((resolve) => setTimeout(resolve, 1500, "done"))

async function auditShop(routes, recipe = {}) {
  const site = await serve({ "/slow": slow, ...routes })
  return { site, ...(await auditIn(workspace(), { site: `http://shop.test:${site.port}`, ...recipe }, ENV)) }
}

/** A port that counts connections, whatever they speak. */
async function trap() {
  const seen = []
  const port = await serveTcp((socket) => (seen.push(socket), socket.destroy()))
  return { port, seen, host: `127.0.0.1:${port}`, origin: `http://127.0.0.1:${port}` }
}

async function udpTrap() {
  const [socket, seen] = [dgram.createSocket("udp4"), []]
  await once(socket.on("message", (message) => seen.push(message)).bind(0, "127.0.0.1"), "listening")
  onTestFinished(() => void socket.close())
  return { seen, host: `127.0.0.1:${socket.address().port}` }
}

const WAYS = {
  image: ({ origin }) => `<img alt="" src="${origin}/">`,
  frame: ({ origin }) => `<iframe title="Frame" src="${origin}/"></iframe>`,
  redirect: ({ origin }) => `<img alt="" src="/hop?${origin}">`,
  fetch: ({ origin }) => script(`fetch("${origin}", { mode: "no-cors" })`),
  beacon: ({ origin }) => script(`navigator.sendBeacon("${origin}")`),
  events: ({ origin }) => script(`new EventSource("${origin}")`),
  socket: ({ host }) => script(`new WebSocket("ws://${host}")`),
  worker: ({ origin }) => script(`new Worker("/worker.js?${origin}")`),
  sharedWorker: ({ origin }) => script(`new SharedWorker("/worker.js?${origin}")`),
  prefetch: ({ origin }) => `<link rel="prefetch" href="${origin}/">`,
}

test("no kind of request reaches loopback from a public site, and the results name each", async () => {
  const traps = Object.fromEntries(await Promise.all(Object.keys(WAYS).map(async (way) => [way, await trap()])))
  const { results, view } = await auditShop({
    "/": page(
      Object.entries(WAYS)
        .map(([way, markup]) => markup(traps[way]))
        .join("") + LINGER,
    ),
    "/hop": ({ url }) => redirect(url.search.slice(1)),
    "/worker.js": code(`const to = location.search.slice(1); fetch(to); new WebSocket(to.replace("http", "ws"))`),
  })
  const entryOf = (way) => results.blocked.find(({ origin }) => origin === traps[way].origin)
  expect(Object.keys(WAYS).filter((way) => traps[way].seen.length > 0)).toEqual([])
  expect(Object.keys(WAYS).filter((way) => entryOf(way)?.cause !== "more-private")).toEqual([])
  for (const way of ["image", "frame", "redirect", "fetch", "socket"]) expect(entryOf(way).views).toEqual([view().id])
})

test("hints, speculation and TURN over TCP reach no further", async () => {
  const { origin, host, seen } = await trap()
  const rules = { prefetch: [{ urls: [`${origin}/a`] }], prerender: [{ urls: [`${origin}/b`] }] }
  const { view } = await auditShop({
    "/": {
      headers: { link: `<${origin}>; rel=preconnect` },
      body: page(
        ["preconnect", "dns-prefetch", "prerender"].map((rel) => `<link rel="${rel}" href="${origin}">`).join("") +
          `<script type="speculationrules">${JSON.stringify(rules)}</script>` +
          script(calling([`turn:${host}?transport=tcp`, `turns:${host}`])) +
          LINGER,
      ),
    },
  })
  expect([view().status, seen]).toEqual(["audited", []])
})

function calling(urls) {
  return `const call = new RTCPeerConnection({ iceServers: [{ urls: ${JSON.stringify(urls)}, username: "a", credential: "b" }] })
    call.createDataChannel("data")
    call.setLocalDescription().then(() => fetch("/called"))`
}

test("WebRTC and WebTransport send no datagram, even from a site on loopback", async () => {
  const { host, seen } = await udpTrap()
  const transport = `new WebTransport("https://${host}/").ready.catch(() => fetch("/refused"))`
  const site = await serve({
    "/": page(script(calling([`stun:${host}`, `turn:${host}?transport=udp`])) + script(transport) + LINGER),
    "/slow": slow,
  })
  await workspace().audit(site)
  expect([seen, site.loads("/called").length, site.loads("/refused").length]).toEqual([[], 1, 1])
})

test("file:, ftp: and other schemes lead nowhere", async () => {
  const { host, seen } = await trap()
  const space = workspace({ "private.html": page(NAMELESS), "private.js": "fetch('/leaked')" })
  const addresses = [
    pathToFileURL(space.at("private.html")).href,
    `ftp://${host}/`,
    `gopher://${host}/`,
    `app://${host}/`,
  ]
  const routes = { "/": page(`<script src="${pathToFileURL(space.at("private.js")).href}"></script>`) }
  for (const [index, address] of addresses.entries()) {
    routes[`/frame${index}`] = page(`<iframe title="Frame" src="${address}"></iframe>`)
    routes[`/script${index}`] = page(script(`location = "${address}"`))
    routes[`/hop${index}`] = redirect(address)
  }
  const site = await serve(routes)
  const run = await space.audit(site, [{ pages: Object.keys(routes) }, "axe"], { limits: { retries: 0 } })
  expect([seen, site.loads("/leaked"), run.occurrences()]).toEqual([[], [], []])
  expect(run.paths("failed")).toEqual(expect.arrayContaining(["/hop0", "/hop1", "/hop2", "/hop3"]))
})

const POP_UPS = {
  link: (to) => `<a id="a" target="_blank" href="${to}">Go</a>${script("a.click()")}`,
  opener: (to) => `<a id="a" target="side" rel="opener" href="${to}">Go</a>${script("a.click()")}`,
  control: (to) =>
    `<a id="a" href="${to}">Go</a>${script("a.dispatchEvent(new MouseEvent('click', { ctrlKey: true }))")}`,
  form: (to) => `<form id="f" method="post" target="_blank" action="${to}"></form>${script("f.submit()")}`,
  open: (to) => script(`open("${to}")`),
  documentOpen: (to) => script(`document.open("${to}", "side", "")`),
  blankFirst: (to) => script(`document.open("", "side", "").location = "${to}"`),
  newFrame: (to) => script(`document.body.appendChild(document.createElement("iframe")).contentWindow.open("${to}")`),
  sandboxed: (to) =>
    `<iframe title="Frame" sandbox="allow-scripts allow-popups" srcdoc="<script>open('${to}')</script>"></iframe>`,
  hop: (to) => `<a id="a" target="_blank" href="/hop?${to}">Go</a>${script("a.click()")}`,
}

test("no pop-up makes a request, and its page is still audited", async () => {
  const other = await serve(() => page())
  const pages = Object.entries(POP_UPS).map(([way, markup]) => [
    `/${way}`,
    page(markup(`${other.origin}/${way}`) + LINGER),
  ])
  const site = await serve({
    ...Object.fromEntries(pages),
    "/slow": slow,
    "/hop": ({ url }) => (url.search ? redirect(url.search.slice(1)) : pages.at(-1)[1]),
  })
  const run = await workspace().audit(site, [{ pages: pages.map(([path]) => path) }, "axe"], {
    limits: { concurrency: 4 },
  })
  expect(other.requests.map(({ path }) => path)).toEqual([])
  expect(run.paths()).toHaveLength(pages.length)
  expect(run.results.blocked).toMatchObject([{ origin: other.origin, cause: "elsewhere" }])
  expect(run.results.blocked[0].views).toEqual(
    expect.arrayContaining(["/link", "/form", "/control"].map((path) => run.view(path).id)),
  )
})

test("a page that a plugin opens is no pop-up", async () => {
  const site = await serve({ "/": page(), "/second": page() })
  const plugin = `export default { apiVersion: 1, steps: [{ name: "second", kind: "check", version: 1, description: "Opens a page.",
    async run(_, { page, view }) {
      const second = await page.context().newPage()
      await second.goto(new URL("/second", view.url).href)
      await second.close()
      return { findings: [] }
    } }] }`
  const run = await workspace({ "plugin.mjs": plugin }).audit(site, ["second"], { plugins: ["./plugin.mjs"] })
  expect([run.view().status, site.loads("/second").length]).toEqual(["audited", 1])
})

test("a page that was fetched ahead is no way out of the site", async () => {
  const other = await serve(() => page(NAMELESS))
  const rules = JSON.stringify({
    prefetch: [{ urls: [`${other.origin}/`] }],
    prerender: [{ urls: [`${other.origin}/`] }],
  })
  const leave = script(`fetch("/slow").then(() => (location = "${other.origin}/"))`)
  const site = await serve({ "/": page(`<script type="speculationrules">${rules}</script>${leave}`), "/slow": slow })
  const run = await workspace().audit(site)
  expect([run.view().status, run.occurrences()]).toEqual(["failed", []])
})

test("a stylesheet, or the site's own script or data, that is blocked makes the view partial at the first try", async () => {
  const inner = await serve({
    "/style.css": { headers: { "content-type": "text/css" } },
    "/app.js": code(""),
    "/data": "",
  })
  const own = `http://api.shop.test:${inner.port}`
  const routes = {
    "/style": page("", `<link rel="stylesheet" href="${inner.origin}/style.css">`),
    "/script": page(`<script src="${own}/app.js"></script>`),
    "/data": page(script(`fetch("${own}/data", { mode: "no-cors" })`)),
    "/picture": page(
      `<img alt="" src="${inner.origin}/a.png"><script src="http://cdn.test:${inner.port}/app.js"></script>`,
    ),
  }
  const steps = [{ pages: Object.keys(routes) }, "axe"]
  const run = await auditShop(routes, { steps })
  expect([run.code, run.paths("partial"), run.paths()]).toEqual([3, ["/data", "/script", "/style"], ["/picture"]])
  expect(Object.keys(routes).map((path) => run.site.loads(path).length)).toEqual([1, 1, 1, 1])
  expect(inner.requests.map(({ url }) => url.hostname)).toEqual(["cdn.test"])
  const line = `allow: ["${own}"]`
  expect(run.view("/script").reason).toContain(line)
  expect(run.results.blocked.find(({ origin }) => origin === own)).toMatchObject({
    allowedBy: line,
    views: { length: 2 },
  })
  expect(run.stdout.replace(/\s+/g, " ")).toContain(`Blocked ${own} in 2 views`)

  const allowed = await auditShop(routes, { steps, allow: [own, inner.origin] })
  expect([allowed.code, allowed.results.blocked]).toEqual([0, []])
})

test("what was blocked before a kill is in the results of the resumed run", async () => {
  const [inner, other] = [await trap(), await trap()]
  let isStalled = true
  const site = await serve({
    "/": page(`<img alt="" src="${inner.origin}/"><p><a href="/away">Away</a></p><p><a href="/next">Next</a></p>`),
    "/away": redirect(`${other.origin}/`),
    "/next": page('<a href="/last">Last</a>'),
    "/last": () => (isStalled ? null : page()),
  })
  const recipe = { version: 1, site: `http://shop.test:${site.port}`, steps: ["crawl", "axe"] }
  const space = workspace({ "recipe.yaml": JSON.stringify(recipe) })
  const { child, done } = space.start(["run", "recipe.yaml", "--out", "out"], ENV)
  await vi.waitFor(() => expect(site.loads("/last")).toHaveLength(1), 90_000)
  child.kill("SIGKILL")
  await done
  isStalled = false
  await space.curbcut(["resume"], ENV)

  const { results, view } = summarize(JSON.parse(space.read("out/results.json")))
  expect(site.loads("/")).toHaveLength(1)
  expect(Object.fromEntries(results.blocked.map(({ cause, origin, views }) => [cause, [origin, views]]))).toEqual({
    "more-private": [inner.origin, [view().id]],
    elsewhere: [other.origin, [view("/away").id]],
  })
})

test("the guard leaves the browser's cache on", async () => {
  const linked = page("", '<link rel="stylesheet" href="/style.css">')
  const style = { headers: { "content-type": "text/css", "cache-control": "max-age=600" }, body: "" }
  const site = await serve({ "/a": linked, "/b": linked, "/style.css": style })
  const run = await workspace().audit(site, [{ pages: ["/a", "/b"] }, "axe"], { limits: { concurrency: 1 } })
  expect([run.paths(), site.loads("/style.css").length]).toEqual([["/a", "/b"], 1])
})
