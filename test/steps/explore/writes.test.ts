import { createHash } from "node:crypto"
import { once } from "node:events"
import http from "node:http"
import { expect, onTestFinished, test } from "vitest"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { button, dialog, explore, flaw, STYLE } from "./pages.ts"

const script = (body) => ({ headers: { "content-type": "text/javascript" }, body })
const post = (path) => `fetch('${path}', { method: 'POST' })`
const writesTo = ({ requests }) =>
  requests
    .filter(({ method, path }) => method !== "GET" || path.includes("/w/"))
    .map(({ method, path }) => `${method} ${path}`)

/** Accepts WebSockets, and keeps the data frames that it is sent. */
async function listenForMessages() {
  const messages = []
  const server = http.createServer().on("upgrade", ({ headers }, socket) => {
    const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
    socket.write(
      `HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept.digest("base64")}\r\n\r\n`,
    )
    socket.write(Buffer.of(0x81, 0))
    socket.on("data", (frame) => (frame[0] & 0xf) < 8 && messages.push(frame)).on("error", () => {})
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  return { url: `ws://127.0.0.1:${server.address().port}/`, messages }
}

test("no request but a read is sent, and each attempt is counted", async () => {
  const attempts = {
    Fetch: post("/w/fetch"),
    Request: "const x = new XMLHttpRequest(); x.open('PUT', '/w/xhr'); x.send()",
    Beacon: "navigator.sendBeacon('/w/beacon')",
    Form: "plain.submit()",
    Popup: "popup.requestSubmit()",
    Frame: "frames[0].eval(`" + post("/w/frame") + "`)",
    Worker: "worker.postMessage(1)",
    Hide: `${post("/w/hide")}; this.outerHTML = '<button>Show</button>'`,
    Tidy: "fetch('/w/7/delete')",
    Like: `${post("/w/like")}.catch(() => this.after(Object.assign(document.createElement('p'), { textContent: 'Try again' })))`,
  }
  const body = `${Object.entries(attempts)
    .map(([name, code]) => button(name, code))
    .join("")}
    <form id="plain" action="/w/form"></form><form id="popup" method="post" target="_blank" action="/w/popup"></form>
    <iframe title="Frame" srcdoc="<p>Text"></iframe><script>worker = new Worker("/worker.js")</script>`
  const run = await explore({
    "/": page(body, STYLE),
    "/worker.js": script(`postMessage(0); onmessage = () => ${post("/w/worker")}`),
  })
  expect(writesTo(run.site)).toEqual([])
  expect(run.outcomes).toEqual(Object.fromEntries(Object.keys(attempts).map((name) => [`open ${name}`, "write"])))
}, 120_000)

test("nothing is sent later, by a shared worker, or as the tab is closed", async () => {
  const send = "navigator.sendBeacon('/w/beacon'); fetch('/w/keep', { method: 'POST', keepalive: true })"
  const body =
    button(
      "Leave",
      `for (const type of ['pagehide', 'unload', 'visibilitychange']) addEventListener(type, () => { ${send} })`,
    ) +
    button("Later", "fetchLater('/w/later', { method: 'POST' })") +
    button("Again", `setInterval(() => ${post("/w/again")}, 5)`) +
    button("Shared", "shared.port.postMessage(1)") +
    '<p><a href="#" ping="/w/ping">Ping</a></p><script>shared = new SharedWorker("/shared.js")</script>'
  const shared = script(`onconnect = ({ ports }) => (ports[0].onmessage = () => ${post("/w/shared")})`)
  const run = await explore({ "/": page(body, STYLE), "/shared.js": shared })
  expect(writesTo(run.site)).toEqual([])
  expect(run.outcomes["open Shared"]).toBe("write")
}, 120_000)

test("no message is sent on a socket, whenever and wherever it was opened", async () => {
  const { url, messages } = await listenForMessages()
  const body = `${button("Early", "send('x')")}${button("Late", `new WebSocket('${url}').onopen = ({ target }) => target.send('x')`)}
    ${button("Worker", "worker.postMessage(1)")}
    <script>socket = new WebSocket("${url}"); send = socket.send.bind(socket); worker = new Worker("/worker.js")</script>`
  const worker = script(
    `const socket = new WebSocket("${url}"); socket.onopen = () => postMessage(0); onmessage = () => socket.send("x")`,
  )
  const run = await explore({ "/": page(body, STYLE), "/worker.js": worker })
  expect(messages).toEqual([])
  expect(run.outcomes).toEqual({ "open Early": "write", "open Late": "write", "open Worker": "write" })
})

test("a click leads to no other page, tab or download", async () => {
  const link = (properties) => `Object.assign(document.createElement('a'), { ${properties} }).click()`
  const run = await explore(
    button("Go", "location = '/w/go'") +
      button("Tab", link("href: '/w/tab', target: '_blank'")) +
      button("Export", link("href: '/w/file', download: 'a'")),
  )
  expect([run.code, run.states, writesTo(run.site)]).toEqual([0, [], []])
})

test("nothing that is named as a sign-out or a deletion is clicked", async () => {
  const run = await explore(
    button("Sign out", "fetch('/w/a')") +
      button("Delete project", "fetch('/w/b')") +
      button("<i class='icon-trash'>×</i>×", "fetch('/w/c')") +
      `<details><summary>Menu</summary><p><a href="" onclick="fetch('/w/d')">Log out</a></p></details>`,
  )
  expect(writesTo(run.site)).toEqual([])
  expect(run.results.coverage.skippedBy).toEqual({ write: 4 })
})

test("a state is partial only if its content was held back", async () => {
  const run = await explore(
    button("Orders", `orders.showModal(); ${post("/graphql")}.then(() => (list.innerHTML = 'None'))`) +
      dialog("orders", '<h2>Orders</h2><div id="list"></div><button>Close</button>') +
      button("Events", `events.showModal(); ${post("/api/events")}`) +
      dialog("events", "<p>Loading…</p>") +
      button("Help", `help.showModal(); navigator.sendBeacon('/b'); ${post("/api/track")}`) +
      dialog("help", "<h2>Help</h2><div></div>") +
      button("News", `news.showModal(); ${post("/seen")}`) +
      dialog("news", `<p>All the news</p>${flaw("news")}`),
  )
  expect(run.outcomes).toEqual({
    "open Events": "partial",
    "open Help": "audited",
    "open News": "audited",
    "open Orders": "partial",
  })
  expect(run.states.at(-1).reason).toContain(`POST ${run.site.origin}/graphql`)
})

test("a plugin's step can hold writes, on its page and on the next", async () => {
  const site = await serve({
    "/": page(),
    "/next": page(`<form id="f" action="/w/form"></form><script>f.submit(); ${post("/w/next")}</script>`),
  })
  const plugin = `export default { apiVersion: 1, steps: [{ name: "walk", kind: "journey", version: 1, description: "Walks.",
    async run(_, { holdWrites, perform }) {
      const held = await holdWrites()
      await perform([{ goto: "/next" }])
      return { outcome: "achieved", reason: (await held()).writes.map(({ what }) => what).join() }
    } }] }`
  const run = await workspace({ "walk.mjs": plugin }).audit(site, ["axe", "walk"], { plugins: ["./walk.mjs"] })
  expect(writesTo(site)).toEqual([])
  expect(run.results.journeys[0].reason).toBe(`POST ${site.origin}/w/next,a form`)
})
