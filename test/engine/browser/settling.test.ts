import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { NAMELESS, page, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const ADD = `document.querySelector("main").insertAdjacentHTML("beforeend", ${JSON.stringify(NAMELESS)})`
const script = (code) => `<script>${code}</script>`
const TALL = '<div style="height:5000px"></div>'
const javascript = (body) => ({ headers: { "content-type": "text/javascript" }, body })

/** Audits each body as a page of one site, and gives each page's status and its count of nameless buttons. */
async function outcomes(bodies, routes = {}, limits = {}) {
  const pages = Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`/${name}`, page(body)]))
  const site = await serve({ ...pages, ...routes })
  const run = await audit(site, [{ pages: Object.keys(pages) }, "axe"], { limits: { concurrency: 4, ...limits } })
  const outcomeOf = (name) => {
    const { id, status } = run.view(`/${name}`)
    return `${status} ${run.occurrences().filter(({ view }) => view === id).length}`
  }
  return { ...run, each: Object.fromEntries(Object.keys(bodies).map((name) => [name, outcomeOf(name)])) }
}

const all = (bodies, outcome) => Object.fromEntries(Object.keys(bodies).map((name) => [name, outcome]))

test("content that comes late is waited for", async () => {
  const bodies = {
    request: script(`fetch("/slow").then((answer) => answer.text()).then(() => ${ADD})`),
    chain: script(`(async () => { for (const n of [1, 2, 3]) await (await fetch("/quick?" + n)).text(); ${ADD} })()`),
    timer: script(`setTimeout(() => ${ADD}, 1500)`),
    timers: script(`setTimeout(() => setTimeout(() => fetch("/quick").then(() => ${ADD}), 400), 400)`),
    interval: script(`let n = 0; const id = setInterval(() => { if (++n === 3) { clearInterval(id); ${ADD} } }, 200)`),
    countdown: script(`let n = 4; const id = setInterval(() => { if (--n === 0) { clearInterval(id); ${ADD} } }, 500)`),
    pauses: script(
      `(async () => { for (let n = 0; n < 5; n++) await new Promise((go) => setTimeout(go, 350)); ${ADD} })()`,
    ),
    code: script(`function show() { ${ADD} } setTimeout("show()", 1000)`),
    body: script(`fetch("/halting").then((answer) => answer.json()).then(() => ${ADD})`),
    job: script(
      `const ask = async () => (await (await fetch("/status")).text()) === "done" ? ${ADD} : setTimeout(ask, 150); ask()`,
    ),
    longJob: `<p id="wait">Loading…</p>${script(`let n = 0; setInterval(() => fetch("/quick").then(() => ++n === 8 && (wait.remove(), ${ADD})), 400)`)}`,
    task: script(`scheduler.postTask(() => ${ADD}, { delay: 800 })`),
    module: script(`import("/late.js")`),
    load: `<img alt="" src="/slow">${script(`onload = () => ${ADD}`)}`,
    idle: script(`requestIdleCallback(() => requestAnimationFrame(() => ${ADD}))`),
    worker: script(`new Worker("/worker.js").onmessage = () => ${ADD}`),
    animation: script(`document.body.animate({ opacity: [0.9, 1] }, 2000).finished.then(() => ${ADD})`),
    redirect: script(`setTimeout(() => (location = "/target"), 300)`),
  }
  let asked = 0
  const { each } = await outcomes(bodies, {
    "/slow": () => sleep(1200, "ok"),
    "/quick": () => sleep(150, "ok"),
    "/status": () => (++asked < 4 ? "working" : "done"),
    "/halting": ({ response }) => {
      response.writeHead(200, { "content-type": "application/json" }).write("[")
      return sleep(4000).then(() => (response.end("]"), null))
    },
    "/late.js": () => sleep(500, javascript(ADD)),
    "/worker.js": javascript("setTimeout(() => postMessage(1), 300)"),
    "/target": page(NAMELESS),
  })
  expect(each).toEqual(all(bodies, "audited 1"))
})

test("lazy content is scrolled to", async () => {
  const watch = `new IntersectionObserver(([seen], watcher) => { if (seen.isIntersecting) { watcher.disconnect(); ${ADD} } }).observe(end)`
  const bodies = {
    observer: `${TALL}<p id="end">End</p>${script(watch)}`,
    inner: `<div tabindex="0" style="height:200px;overflow:auto">${TALL}<p id="end">End</p></div>${script(watch)}`,
    listener:
      TALL +
      script(
        `addEventListener("scroll", function on() { if (scrollY > 3000) { removeEventListener("scroll", on); ${ADD} } })`,
      ),
    frame: `${TALL}${TALL}<iframe title="Lazy" loading="lazy" src="/framed"></iframe>`,
    skipped: `${TALL}<section style="content-visibility:auto">${NAMELESS}</section>`,
  }
  const { each } = await outcomes(bodies, { "/framed": `<html lang="en"><title>Framed</title>${NAMELESS}` })
  expect(each).toEqual(all(bodies, "audited 1"))
})

test("what never ends is not waited for", async () => {
  const more = `new IntersectionObserver(() => end.insertAdjacentHTML("beforebegin", '<p style="height:900px">More</p>')).observe(end)`
  const bodies = {
    poll: NAMELESS + script(`setInterval(() => fetch("/quick?t=" + Date.now()), 200)`),
    cursor: NAMELESS + script(`let n = 0; setInterval(() => fetch("/quick?after=" + n++), 100)`),
    longPoll: NAMELESS + script(`fetch("/never")`),
    stream: NAMELESS + script(`new EventSource("/events")`),
    image: `${NAMELESS}<img alt="" src="/never">`,
    clock: `${NAMELESS}<p id="clock"></p>${script(`setInterval(() => (clock.textContent = Date.now()), 100)`)}`,
    frames: NAMELESS + script(`(function draw() { requestAnimationFrame(draw) })()`),
    dialogs:
      NAMELESS + script(`alert(1); confirm(2); prompt(3); onbeforeunload = (event) => event.preventDefault(); print()`),
    endless: `${NAMELESS}<p id="end">End</p>${script(more)}`,
    worker: NAMELESS + script(`navigator.serviceWorker.register("/never")`),
    download: `${NAMELESS}<a id="get" href="/quick" download>Get it</a>${script("get.click()")}`,
  }
  const events = ({ response }) => (response.writeHead(200, { "content-type": "text/event-stream" }).write("\n"), null)
  const { each, view } = await outcomes(
    bodies,
    { "/quick": "ok", "/never": null, "/events": events },
    { settleTimeout: "5s" },
  )
  expect(each).toEqual(all(bodies, "audited 1"))
  expect(view("/longPoll").notes.join()).toMatch(/never finished/)
})

test("contrast is read where animations and transitions end", async () => {
  const style = "<style>@keyframes in { from { opacity: 0.1 } } .dim { color: #eee; transition: color 4s }</style>"
  const { code } = await outcomes({
    animation: `${style}<p style="animation:in 4s linear">Fading in</p>`,
    transition: `${style}<p id="text" class="dim">Darkening</p>${script(`setTimeout(() => (text.style.color = "#111"), 50)`)}`,
  })
  expect(code).toBe(0)
})

test("a page that lost what it is made of is partial, and one that lost a third party's script is not", async () => {
  const other = await serve(() => ({ status: 500 }))
  const { each, view, code } = await outcomes(
    {
      style: '<link rel="stylesheet" href="/drop">',
      script: '<script src="/broken"></script>',
      data: script(`fetch("/broken")`),
      spinner: `<p>Loading…</p>${script(`fetch("/never")`)}`,
      frame: '<iframe title="Lost" src="/drop"></iframe>',
      modal: `<dialog id="ask" aria-label="Cookies"><p>Accept?</p></dialog>${script("ask.showModal()")}`,
      missing: '<script src="/absent.js"></script><img alt="" src="/broken">',
      third: `<script src="http://localhost:${other.port}/tag.js"></script>`,
    },
    { "/drop": ({ response }) => (response.destroy(), null), "/broken": { status: 500 }, "/never": null },
    { settleTimeout: "3s", retries: 0 },
  )
  const partial = all({ style: 0, script: 0, data: 0, spinner: 0, frame: 0, modal: 0 }, "partial 0")
  expect(each).toEqual({ ...partial, missing: "audited 0", third: "audited 0" })
  expect(view("/script").reason).toMatch(/script .*\/broken was lost: the server answered 500/)
  expect(code).toBe(3)
})
