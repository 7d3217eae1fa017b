import { expect, test } from "vitest"
import { testFixtures } from "../rule-fixtures.ts"
import { page, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"

testFixtures("visual")

const GRADIENT = "background: linear-gradient(#fff, #ddd)"
const PROSE = "The ferry leaves the north pier at seven and calls at each of the islands. ".repeat(4)
const PHONE = '<meta name="viewport" content="width=device-width">'

/** Each defect of a view as "STEP/RULE KIND SELECTOR", for the rules that `wanted` matches. */
const foundIn = ({ results }, view, wanted = /contrast|reflow|clipping/) =>
  results.defects
    .filter(({ rule }) => wanted.test(rule))
    .flatMap(({ step, rule, kind, occurrences }) =>
      occurrences.filter((each) => each.view === view.id).map(({ selector }) => `${step}/${rule} ${kind} ${selector}`),
    )
    .sort()

test("axe's contrast findings are settled either way, and each fault is one defect", async () => {
  const site = await serve({
    "/": page(
      `<p id="pale" style="color: #aaa; ${GRADIENT}">Pale</p><p id="dark" style="${GRADIENT}">Dark</p>` +
        '<p id="plain" style="color: #aaa">Plainly pale</p>' +
        '<p id="filtered" style="color: #aaa; filter: brightness(0.2)">Darkened by a filter</p>',
    ),
    "/modal": page(
      `<p style="${GRADIENT}">Behind the backdrop</p><div style="position: fixed; inset: 0; background: #000c"></div>`,
    ),
    "/lost-frame": page('<iframe title="Lost" src="/broken"></iframe>'),
    "/broken": ({ response }) => {
      response.destroy()
      return null
    },
    "/late": page(
      `<p id="row" style="width: 600px">${PROSE}</p>` +
        "<script>onresize = () => setTimeout(() => (row.style.width = 'auto'), 200)</script>",
    ),
    "/redrawn": page(
      `<div id="app"><p style="${GRADIENT}">Dark</p></div>` +
        "<script>onresize = () => (app.innerHTML = app.innerHTML)</script>",
    ),
    "/wide": page(`<p id="wide" style="width: 900px">${PROSE}</p>`),
  })
  const run = await workspace().audit(
    site,
    [{ pages: ["/", "/modal", "/lost-frame", "/late", "/redrawn", "/wide"] }, "axe", "visual"],
    { limits: { retries: 0 } },
  )
  expect(foundIn(run, run.view("/"))).toEqual([
    "axe/color-contrast violation #plain",
    "visual/contrast violation #pale",
  ])
  expect(run.view("/").settled).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: "review", selectors: ["#dark"], reason: expect.stringContaining("pixels") }),
      expect.objectContaining({ kind: "violation", selectors: ["#filtered"], by: "visual" }),
    ]),
  )
  expect(foundIn(run, run.view("/modal")).filter((each) => each.startsWith("visual"))).toEqual([])
  expect(run.view("/lost-frame")).toMatchObject({
    status: "partial",
    reason: expect.stringContaining("no visual check"),
  })
  expect(foundIn(run, run.view("/late"))).toEqual([])
  expect(foundIn(run, run.view("/redrawn"))).toEqual([])
  expect(run.results.defects.find(({ rule }) => rule === "reflow").evidence.screenshot.width).toBe(320)
})

test("a phone is measured in its own pixels, whether or not the page is made for it", async () => {
  const body =
    `<p id="pale" style="margin-top: 2500px; color: #aaa; ${GRADIENT}">Pale text</p><p style="${GRADIENT}">Dark text</p>` +
    `<p id="wide" style="width: 700px">${PROSE}</p>`
  const site = await serve({ "/": page(body, PHONE), "/desktop-only": page(body) })
  const run = await workspace().audit(site, [{ pages: ["/", "/desktop-only"] }, { device: "iphone" }, "visual"])
  for (const view of run.results.views)
    expect(foundIn(run, view), view.url).toEqual(["visual/contrast violation #pale", "visual/reflow violation #wide"])
})

test("a journey goes on with its screen, its place and its styles as they were", async () => {
  const tell = "fetch(`/told?${[innerWidth, scrollY, document.adoptedStyleSheets.length, CSS.highlights.size]}`)"
  const site = await serve({
    "/": page(
      `<button onclick="${tell}">Tell</button><div style="overflow: hidden">${PROSE}</div>` +
        `<p style="margin-top: 3000px; color: #aaa; ${GRADIENT}">Pale</p>`,
      PHONE,
    ),
    "/told": "",
  })
  const flow = { name: "tell", url: "/", stages: [{ name: "told", do: [{ click: "button" }] }], success: { url: "/" } }
  const run = await workspace().audit(site, [{ device: "iphone" }, "visual", { flow }])
  const { width } = run.results.devices[0].viewport
  expect(site.loads("/told").map(({ url }) => url.search)).toEqual([`?${width},0,0,0`])
})

test("text behind a modal is not judged, and text in it or above it is", async () => {
  const pale = (id, style = "") => `<p id="${id}" style="color: #aaa; background: #fff; ${style}">Pale</p>`
  const behind =
    `${pale("near")}<iframe title="Framed" srcdoc='${pale("framed")}'></iframe>` + pale("far", "margin-top: 2000px")
  const scripted = (place) =>
    `<div role="dialog" aria-modal="true" aria-label="Offer" style="position: fixed; ${place}">${pale("within")}</div>`
  const site = await serve({
    "/native": page(`${behind}<dialog id="box">${pale("within")}</dialog><script>box.showModal()</script>`),
    "/scripted": page(
      `${behind}<div style="position: fixed; inset: 0; background: #0008"></div>${scripted("inset: 40%")}` +
        pale("menu", "position: absolute; top: 0; right: 0"),
    ),
    "/bar": page(pale("near") + scripted("bottom: 0; right: 0")),
  })
  const run = await workspace().audit(site, [
    { pages: ["/native", "/scripted", "/bar"] },
    { visual: { rules: ["contrast"] } },
  ])
  const faulted = (address) =>
    foundIn(run, run.view(address)).map((each) => each.replace("visual/contrast violation ", ""))
  expect(faulted("/native")).toEqual(["#within"])
  expect(faulted("/scripted")).toEqual(["#menu", "#within"])
  expect(faulted("/bar")).toEqual(["#near", "#within"])
})
