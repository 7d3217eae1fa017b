import { createHash } from "node:crypto"
import http from "node:http"
import https from "node:https"
import net from "node:net"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { NAMELESS, page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { makeAuthority, makeCertificate } from "./certificates.ts"
import { auditIn, hasIpv6, listen, pretendIn, PRIVATE, PUBLIC } from "./networks.ts"

const STEPS = [{ sitemap: "/sitemap.xml" }, "axe"]
const NAMES = { "shop.test": PUBLIC, "cdn.test": PUBLIC, "proxy.test": PRIVATE }
const authority = await makeAuthority()
const signed = await makeCertificate(["shop.test", "cdn.test"], authority)
const selfSigned = await makeCertificate(["shop.test", "cdn.test"])
const client = await makeCertificate(["auditor"], authority)
const FILES = { "ca.pem": authority.cert, "client.pem": client.cert, "client.key": client.key }

/** The page's defect shows only once a POST and a WebSocket have both been answered. */
const LIVE = `<script>
  fetch("/echo", { method: "POST", body: ${JSON.stringify(NAMELESS)} }).then((answer) => answer.text()).then((markup) => {
    const socket = new WebSocket(location.origin.replace("http", "ws"))
    socket.onmessage = () => (document.querySelector("main").insertAdjacentHTML("beforeend", markup), fetch("/echo"))
    fetch("/until-shown")
  })
</script>`

/** A site whose one page is found by its sitemap. With `tls` it speaks https. */
async function serveShop({ tls, head = "", address } = {}) {
  const requests = []
  const waiting = []
  const answer = async (request, response) => {
    const { url, method, headers, socket } = request
    requests.push({ url, headers, client: socket.getPeerCertificate?.().subject?.CN })
    const origin = `${tls ? "https" : "http"}://${headers.host}`
    if (url === "/sitemap.xml") return response.end(`<urlset><url><loc>${origin}/listed</loc></url></urlset>`)
    if (url === "/until-shown") return waiting.push(response)
    if (url === "/echo" && method === "GET") setTimeout(() => waiting.splice(0).map((each) => each.end()), 200)
    if (url === "/echo") return response.end(await text(request))
    if (url === "/style.css") return response.writeHead(200, { "content-type": "text/css" }).end()
    response.writeHead(200, { "content-type": "text/html" }).end(page(LIVE, head))
  }
  const server = tls ? https.createServer(tls) : http.createServer()
  server.on("request", (request, response) => void answer(request, response))
  server.on("upgrade", ({ headers }, socket) => {
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`
    const accept = createHash("sha1").update(key).digest("base64")
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    )
    socket.on("error", () => {}).write(Uint8Array.of(0x81, 0))
  })
  const port = await listen(server, address)
  return { port, requests, site: `${tls ? "https" : "http"}://shop.test:${port}` }
}

/** A proxy that wants credentials, and takes every name for loopback. */
async function serveProxy(tls) {
  const seen = []
  const admits = ({ method, url, headers }) => {
    seen.push(`${method} ${url}`)
    return headers["proxy-authorization"] === `Basic ${btoa("ann:p@ss-canary")}`
  }
  const server = tls ? https.createServer(tls) : http.createServer()
  server.on("request", (request, response) => {
    if (!admits(request)) return response.writeHead(407).end()
    const [{ port, pathname }, { "proxy-authorization": _, ...headers }] = [new URL(request.url), request.headers]
    const sent = http.request({
      host: "127.0.0.1",
      port,
      path: pathname,
      method: request.method,
      headers,
      agent: false,
    })
    sent.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)))
    request.pipe(sent.on("error", () => response.destroy()))
  })
  server.on("connect", (request, socket) => {
    if (!admits(request)) return socket.end("HTTP/1.1 407 No\r\n\r\n")
    const target = net.connect(Number(request.url.split(":").at(-1)), "127.0.0.1")
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n")
    socket.pipe(target.on("error", () => socket.destroy())).pipe(socket)
  })
  return { seen, url: `${tls ? "https" : "http"}://ann:p%40ss-canary@proxy.test:${await listen(server)}` }
}

const run = (recipe, env = {}, names = NAMES) =>
  auditIn(workspace(FILES), { steps: STEPS, limits: { retries: 0 }, ...recipe }, pretendIn(names, env))

function expectWhole({ results, paths, occurrences }) {
  expect([results.gaps, results.views.flatMap(({ reason }) => reason ?? [])]).toEqual([[], []])
  expect([paths(), occurrences().length]).toEqual([["/listed"], 1])
}

/** The page and the sitemap must fail alike. */
async function expectAdvice(advice, recipe, env) {
  const { results, view, stdout, stderr } = await run({ steps: [STEPS[0], { pages: ["/"] }, "axe"], ...recipe }, env)
  expect([view().reason, results.gaps[0].message]).toEqual(Array(2).fill(expect.stringMatching(advice)))
  expect(JSON.stringify([results, stdout, stderr])).not.toContain("canary")
}

test("plain http goes to HTTP_PROXY in absolute form, for a name that only the proxy resolves", async () => {
  const [{ site, port, requests }, proxy] = [await serveShop(), await serveProxy()]
  expectWhole(await run({ site }, { http_proxy: proxy.url }, { "proxy.test": PRIVATE }))
  expect(proxy.seen).toEqual(
    expect.arrayContaining([
      `GET ${site}/sitemap.xml`,
      `GET ${site}/listed`,
      `POST ${site}/echo`,
      `CONNECT shop.test:${port}`,
    ]),
  )
  expect(requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([])
})

test("https is tunnelled through HTTPS_PROXY, which may itself speak https", async () => {
  const { site, port } = await serveShop({ tls: signed })
  const proxy = await serveProxy(await makeCertificate(["proxy.test"], authority))
  expectWhole(await run({ site, network: { ca: "ca.pem" } }, { HTTPS_PROXY: proxy.url }, { "proxy.test": PRIVATE }))
  expect(new Set(proxy.seen)).toEqual(new Set([`CONNECT shop.test:${port}`]))
})

test("NO_PROXY, and loopback, go direct", async () => {
  const inner = await serveShop()
  const { site } = await serveShop({ head: `<link rel="stylesheet" href="http://localhost:${inner.port}/style.css">` })
  const proxy = await serveProxy()
  expectWhole(
    await run({ site, allow: [`http://localhost:${inner.port}`] }, { HTTP_PROXY: proxy.url, NO_PROXY: "shop.test" }),
  )
  expect([proxy.seen, inner.requests.length]).toEqual([[], 1])
})

test.for(["http", "https"])(
  "a proxy that refuses the credentials for %s is named, and they are not",
  async (scheme) => {
    const proxy = (await serveProxy()).url.replace("ann", "bob")
    await expectAdvice(
      /proxy\.test.* wants other credentials/,
      { site: `${scheme}://shop.test` },
      { [`${scheme}_proxy`]: proxy },
    )
  },
)

test("NODE_EXTRA_CA_CERTS holds for pages, their resources and sitemaps", async () => {
  const cdn = await serveShop({ tls: signed })
  const { site } = await serveShop({
    tls: signed,
    head: `<link rel="stylesheet" href="https://cdn.test:${cdn.port}/style.css">`,
  })
  expectWhole(await run({ site }, { NODE_EXTRA_CA_CERTS: "ca.pem" }))
})

test("a private authority does not make a stranger's certificate good", async () => {
  const { site, requests } = await serveShop({ tls: selfSigned })
  await expectAdvice(/"network\.ca".*"network\.selfSigned/, { site, network: { ca: "ca.pem" } })
  expect(requests).toEqual([])
})

test("a private authority's certificate for another name is refused as that", async () => {
  const { site } = await serveShop({ tls: await makeCertificate(["other.test"], authority) })
  await expectAdvice(/for another name/, { site, network: { ca: "ca.pem" } })
})

test("selfSigned holds for the site alone", async () => {
  const cdn = await serveShop({ tls: selfSigned })
  const other = `https://shop.test:${cdn.port}`
  const { site } = await serveShop({ tls: selfSigned, head: `<link rel="stylesheet" href="${other}/style.css">` })
  const { view, occurrences } = await run({ site, allow: [other], network: { selfSigned: true } })
  expect(view("/listed")).toMatchObject({ status: "partial", reason: expect.stringContaining("not trusted") })
  expect([cdn.requests, occurrences().length]).toEqual([[], 1])
})

const DEMANDING = { ...signed, ca: authority.cert, requestCert: true }

test("the client certificate is shown to the site alone", async () => {
  const cdn = await serveShop({ tls: { ...DEMANDING, rejectUnauthorized: false } })
  const head = `<link rel="stylesheet" href="https://cdn.test:${cdn.port}/style.css">`
  const { site, requests } = await serveShop({ tls: DEMANDING, head })
  expectWhole(
    await run({ site, network: { ca: "ca.pem", clientCertificate: { cert: "client.pem", key: "client.key" } } }),
  )
  expect(new Set(requests.map((request) => request.client))).toEqual(new Set(["auditor"]))
  expect(cdn.requests.map((request) => request.client)).toEqual([undefined])
})

test("a site that wants a client certificate names the option", async () => {
  const { site } = await serveShop({ tls: DEMANDING })
  await expectAdvice(/"network\.clientCertificate"/, { site, network: { ca: "ca.pem" } })
})

test("a site on localhost that wants a client certificate names the option, though the browser asks first", async () => {
  const { port } = await serveShop({ tls: { ...DEMANDING, ...(await makeCertificate(["localhost"], authority)) } })
  const { view } = await run({ site: `https://localhost:${port}`, steps: ["axe"], network: { ca: "ca.pem" } })
  expect(view().reason).toContain('"network.clientCertificate"')
})

test.for((await hasIpv6()) ? ["127.0.0.1", "::1"] : ["127.0.0.1"])(
  "localhost bound to %s alone is audited",
  async (address) => {
    const { port } = await serveShop({ address })
    expectWhole(await run({ site: `http://localhost:${port}` }))
  },
)
