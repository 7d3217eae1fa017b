import { expect, test } from "vitest"
import { linksTo, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const links = (count) => linksTo(...Array.from({ length: count }, (_, index) => `/to/${index}`))
const isWrite = ({ method }) => method !== "GET"

test("a walk sends no write, shares its faults with axe, and draws the order", { timeout: 180_000 }, async () => {
  const pages = {
    "/order": page(
      `<a href="/a">Second</a> <input aria-label="Third" autofocus> <iframe title="Inner" srcdoc="<a href=/i>Fourth</a>"></iframe>
      <button tabindex="1">First &lt;b&gt;</button>`,
    ),
    "/revealed": page(
      `<a class="skip" href="#end">Skip ahead</a><div class="menu"><a href="/m">Menu</a><div class="sub"><img src="data:," width="20" height="20"></div></div>
      <a class="skip" href="/x" aria-busy="perhaps" style="color:#000">Seen twice</a><p id="end">End</p>`,
      "<style>.skip{color:#ccc}.skip:not(:focus){position:absolute;left:-999px}.menu:not(:focus-within) .sub{display:none}</style>",
    ),
    "/shared": page(
      `<div style="height:30px;overflow:auto"><p style="height:200px">Long</p></div>
      <div aria-hidden="true"><a href="/g" onfocus="next.focus()">Guard</a></div><button id="next">Next</button>`,
    ),
    "/writes": page(
      `<input aria-label="Note" onblur="fetch('/save', { method: 'POST' }); navigator.sendBeacon('/left')">`,
    ),
    "/long": page(
      `${links(700)}<button onkeydown="if (event.shiftKey) { event.preventDefault(); document.links[0].focus() }">Back</button>${links(70)}`,
    ),
    "/endless": page(links(900)),
  }
  const site = await serve(pages)
  const space = workspace()
  const steps = [{ pages: Object.keys(pages) }, "axe", { keyboard: { maxStops: 800 } }, { report: ["html"] }]
  const run = await space.audit(site, steps)
  const on = (address, rule) => run.occurrences(rule).filter(({ view }) => view === run.view(address).id)

  expect(site.requests.filter(isWrite)).toEqual([])
  expect(run.paths("partial")).toEqual(["/endless"])
  expect(run.view("/endless").reason).toContain('Raise "maxStops"')

  expect(on("/revealed", "color-contrast")).toHaveLength(1)
  expect(on("/revealed", "image-alt")).toHaveLength(1)
  expect(on("/revealed", "aria-valid-attr-value")).toHaveLength(1)
  expect(run.results.defects.find(({ rule }) => rule === "image-alt").step).toBe("axe")

  expect([on("/shared", "scrollable-region-focusable").length, on("/shared", "scroller-unreachable").length]).toEqual([
    1, 0,
  ])
  expect(run.view("/shared").settled).toMatchObject([{ rule: "axe/aria-hidden-focus", by: "keyboard" }])
  expect(run.results.defects.filter(({ rule }) => rule === "one-way-stop")).not.toEqual([])

  expect(run.results.views.filter(({ tabOrder }) => tabOrder)).toHaveLength(4)
  const { stops, file } = run.view("/order").tabOrder
  expect(stops.map(({ label }) => label)).toEqual(["First <b>", "Second", "Third", "Fourth"])
  expect(space.exists(`out/${file}`)).toBe(true)
  expect(space.read("out/report.html")).toContain('<li value="1"><bdi>First &lt;b&gt;</bdi></li>')
})

test("a journey goes on after a walk, with its focus and its writes", { timeout: 120_000 }, async () => {
  const site = await serve({
    "/": page(`<a href="/a" style="outline:0">Bare</a><form method="post" action="/thanks">
      <input name="word" aria-label="Word"><input aria-label="Other" onblur="this.required = true"><button>Send</button></form>`),
    "/thanks": page("<p>Thanks</p>"),
  })
  const stages = [
    { name: "form", do: [{ goto: "/" }, { type: { label: "Word", text: "hello" } }] },
    { name: "sent", do: [{ press: "Enter" }] },
  ]
  const run = await workspace().audit(site, [
    "keyboard",
    { flow: { name: "send", stages, success: { url: "/thanks" } } },
  ])
  expect(run.results.journeys).toMatchObject([{ outcome: "achieved" }])
  expect(site.requests.filter(isWrite).map(({ path }) => path)).toEqual(["/thanks"])
  expect(run.occurrences("focus-visible")).toHaveLength(2)
})

test("Enter, Space and a page that is left send no write, and the next page may", { timeout: 120_000 }, async () => {
  const leaves = `<a href="/a">Link</a><script>
    addEventListener("keydown", () => {
      for (const type of ["pagehide", "visibilitychange", "beforeunload"])
        addEventListener(type, () => navigator.sendBeacon("/left"), true)
    }, { once: true })</script>`
  const pages = {
    "/a-leaves": page(leaves),
    "/b-loads": page(
      `<script>fetch("/loaded", { method: "POST" }).then(() => document.write("<a href=/a style=outline:0>Late</a>"))</script>`,
    ),
    "/c-pings": page(`<a href="#end" ping="/ping">Skip ahead</a><a href="/a">Link</a><p id="end">End</p>`),
    "/d-sends": page(`<button onclick="fetch('/button', { method: 'PUT' })">Star</button>
      <div role="button" tabindex="0" onkeydown="fetch('/key', { method: 'POST', keepalive: true })">Follow</div>
      <form method="post" action="/form"><span role="button" tabindex="0" onkeydown="" onclick="this.parentNode.submit()">Send</span></form>`),
    "/e-leaves": page(leaves),
  }
  const site = await serve({ ...pages, "/loaded": "" })
  const run = await workspace().audit(site, [{ pages: Object.keys(pages) }, "keyboard"], { limits: { concurrency: 1 } })
  expect(run.paths()).toEqual(Object.keys(pages))
  expect(site.requests.filter(isWrite).map(({ path }) => path)).toEqual(["/loaded"])
  expect(run.occurrences("focus-visible")).toHaveLength(1)
})

test("the drawing of the tab order shows no secret", { timeout: 120_000 }, async () => {
  const [secret, other] = ["key-11111111", "key-22222222"]
  const showing = (text) => page(`<a href="/a" style="display:block;font:40px monospace">${text}</a>`)
  const site = await serve({ "/secret": showing(secret), "/other": showing(other), "/plain": showing("key-33333333") })
  const space = workspace()
  const headers = { "X-Key": "${KEY}", "X-Other": "${OTHER}" }
  const steps = [{ auth: { headers } }, { pages: ["/secret", "/other", "/plain"] }, "keyboard", { report: ["html"] }]
  space.write("recipe.yaml", JSON.stringify({ version: 1, site: site.origin, steps }))
  await space.curbcut(["run", "recipe.yaml", "--out", "out"], { KEY: secret, OTHER: other })
  const { view } = summarize(JSON.parse(space.read("out/results.json")))
  const picture = (address) => space.read(`out/${view(address).tabOrder.file}`)

  // Pages that differ only in a secret look the same once it is masked.
  expect(picture("/secret")).toBe(picture("/other"))
  expect(picture("/secret")).not.toBe(picture("/plain"))
  expect(space.read("out/results.json") + space.read("out/report.html")).not.toContain(secret)
})
