import fs from "node:fs"
import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const typed = (type) => (body) => ({ headers: { "content-type": type, "cache-control": "max-age=600" }, body })
const [css, js, json, svg] = ["text/css", "text/javascript", "application/json", "image/svg+xml"].map(typed)
const square = (fill) =>
  svg(`<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="${fill}"/></svg>`)
const styled = (sheet, body = "<p>Café</p>") => page(body, `<link rel="stylesheet" href="${sheet}">`)
const FONT = fs.readFileSync(fs.globSync("node_modules/playwright-core/**/*.ttf")[0])
const PALE = "p { color: #ccc }"

const reusedIn = ({ results }) => results.views.filter((view) => view.reused).map((view) => new URL(view.url).pathname)

/** All that a run has found, free of its port, and of which page happened to give a defect's evidence. */
function substanceOf({ results }, { origin }) {
  const { views, defects, rules, coverage, versions } = JSON.parse(JSON.stringify(results).replaceAll(origin, ""))
  return {
    views: views.map((view) => ({ ...view, reused: undefined })),
    defects: defects.map((defect) => ({ ...defect, evidence: Object.keys(defect.evidence ?? {}) })),
    rules,
    coverage,
    versions,
  }
}

async function rerun(space, ...flags) {
  await space.curbcut(["run", "recipe.yaml", "--out", "out", ...flags])
  return summarize(JSON.parse(space.read("out/results.json")))
}

const LONG = { timeout: 400_000 }

test(
  "A page is reused while all that it is made from stays the same, and audited again after any change",
  LONG,
  async () => {
    const routes = {
      "/same": styled("/shared.css"),
      "/same-too": styled("/shared.css", "<p>Two</p>"),
      "/same-again": styled("/shared.css", "<p>Three</p>"),
      "/shared.css": ({ headers }) =>
        headers["if-none-match"]
          ? { status: 304 }
          : {
              headers: { "content-type": "text/css", "cache-control": "max-age=0", etag: '"1"' },
              body: "/* é */ h1 { background: url(/dot.svg) }",
            },
      "/dot.svg": square("red"),
      "/same-script": page('<script src="/same.js"></script>'),
      "/same.js": js('document.querySelector("main").append("Added")'),
      "/moved": redirect("/there"),
      "/there": page(),
      "/text": page("<p>Before</p>"),
      "/sheet": styled("/sheet.css"),
      "/sheet.css": { headers: { "content-type": "text/css", etag: '"stuck"' }, body: "p { color: #000 }" },
      "/import": styled("/import.css"),
      "/import.css": css('@import "/imported.css";'),
      "/imported.css": css("p { color: #000 }"),
      "/backdrop-a": styled("/backdrop.css"),
      "/backdrop-b": styled("/backdrop.css"),
      "/backdrop-c": styled("/backdrop.css"),
      "/backdrop.css": css("h1 { background: url(/backdrop.svg) }"),
      "/backdrop.svg": square("red"),
      "/font-a": styled("/font.css"),
      "/font-b": styled("/font.css"),
      "/font.css": css("@font-face { font-family: Own; src: url(/font.ttf) } p { font-family: Own }"),
      "/font.ttf": typed("font/ttf")(FONT),
      "/import-too": styled("/import.css"),
      "/missing": styled("/missing.css"),
      "/framed": page('<iframe title="Inner" src="/inner"></iframe>'),
      "/inner": page(),
      "/policy": page(`<style>${PALE}</style><p>Text</p>`),
      "/data": page(
        '<script>fetch("/data.json").then((r) => r.json()).then((html) => document.querySelector("main").insertAdjacentHTML("beforeend", html))</script>',
      ),
      "/data.json": json('"<p>Fine</p>"'),
      "/browsers": page(),
      "/gone": page(),
      "/by-referer": styled("/by-referer.css"),
      "/by-referer.css": css(""),
      "/by-purpose": page(),
      "/by-language": page(),
      "/walled": page(),
      "/gains-script": page(),
      "/gains-cookie": styled("/gains-cookie.css"),
      "/gains-cookie.css": ({ headers }) => css(headers.cookie ? PALE : ""),
    }
    const pages = Object.keys(routes).filter((path) => !path.includes(".") && !["/there", "/inner"].includes(path))
    const steps = [{ pages }, "axe"]
    const settings = { limits: { concurrency: 1 } }
    const [before, after] = [await serve(routes), await serve(routes)]
    const first = workspace()
    const cold = await first.audit(before, steps, settings)
    expect(reusedIn(cold)).toEqual([])

    const space = workspace()
    fs.cpSync(first.at(".curbcut/cache"), space.at(".curbcut/cache"), { recursive: true })
    const warm = await space.audit(after, steps, settings)
    expect.soft(reusedIn(warm)).toEqual(pages.toSorted())
    expect.soft(substanceOf(warm, after)).toEqual(substanceOf(cold, before))
    expect.soft(warm.stdout).toContain("reused")
    expect.soft(pages.filter((path) => after.loads(path).length !== 1)).toEqual([])
    expect.soft(after.loads("/shared.css")).toHaveLength(1)
    // A browser names the page that wants a resource.
    expect.soft(after.loads("/shared.css")[0].headers.referer).toBeUndefined()
    for (const { evidence } of warm.results.defects.filter((defect) => defect.evidence.screenshot)) {
      const file = `out/${evidence.screenshot.file}`
      expect.soft(fs.readFileSync(space.at(file))).toEqual(fs.readFileSync(first.at(file)))
    }

    Object.assign(routes, {
      "/text": page(NAMELESS),
      "/sheet.css": { ...routes["/sheet.css"], body: "p { color: #ccc }" },
      "/imported.css": css(PALE),
      "/backdrop.svg": square("tan"),
      "/font.ttf": typed("font/ttf")(Buffer.concat([FONT, Buffer.alloc(4)])),
      "/missing.css": css(PALE),
      "/inner": page(NAMELESS),
      "/policy": { headers: { "content-security-policy": "style-src 'none'" }, body: routes["/policy"] },
      "/data.json": json(JSON.stringify(NAMELESS)),
      "/browsers": ({ headers }) => page(headers["user-agent"].includes("Chrome") ? NAMELESS : ""),
      "/gone": { status: 410, body: page() },
      "/by-referer.css": ({ headers }) => ({
        headers: { "content-type": "text/css", vary: "Referer" },
        body: headers.referer ? PALE : "",
      }),
      "/by-purpose": ({ headers }) => ({
        headers: { vary: "Sec-Fetch-Dest" },
        body: page(headers["sec-fetch-dest"] === "document" ? NAMELESS : undefined),
      }),
      "/by-language": ({ headers }) => page(headers["accept-language"]?.startsWith("en") ? NAMELESS : undefined),
      "/walled": { status: 401, body: page() },
      "/gains-script": page("<script>document.title = ''</script>"),
      "/gains-cookie": { headers: { "set-cookie": "theme=pale" }, body: routes["/gains-cookie"] },
    })
    after.requests.length = 0
    const changed = await rerun(space)
    expect.soft(reusedIn(changed)).toEqual(["/moved", "/same", "/same-again", "/same-script", "/same-too"])
    expect.soft(after.loads("/backdrop-c")).toHaveLength(1)
    const plain = await rerun(space, "--no-cache")
    expect(reusedIn(plain)).toEqual([])
    expect(substanceOf(changed, after)).toEqual(substanceOf(plain, after))
  },
)

test("What a script makes of a page counts, also where its markup and resources do not show it", LONG, async () => {
  const scripts = {
    "/constant": 'p.append("Same")',
    "/markup": "p.append(chance)",
    "/vanishing": "document.currentScript.remove(); p.append(chance)",
    "/rule": "document.styleSheets[0].insertRule(`p { order: ${chance} }`)",
    "/declaration": "document.styleSheets[0].cssRules[0].style.order = chance",
    "/import": "document.styleSheets[1].rules[0].styleSheet.media.mediaText = `(max-width: ${chance}px)`",
    "/adopted":
      "const sheet = new CSSStyleSheet(); sheet.replaceSync(`p { order: ${chance} }`); document.adoptedStyleSheets = [sheet]",
    "/module": `Promise.all(["/dark.css", "/pale.css"].map((file) => import(file, { with: { type: "css" } })))
      .then((both) => (document.adoptedStyleSheets = [...chance.toString(2).padStart(30, "0")].map((bit) => both[bit].default)))`,
    "/frame-in-root": `const frame = Object.assign(document.createElement("iframe"), { title: "In" }), style = document.createElement("style");
      p.attachShadow({ mode: "open" }).append(frame); frame.contentDocument.head.append(style); style.sheet.insertRule(\`p { order: \${chance} }\`)`,
    "/closed-root": 'p.attachShadow({ mode: "closed" }).append(chance)',
    "/value": 'document.querySelector("input").value = chance',
    "/internals":
      'customElements.define("x-y", class extends HTMLElement { constructor() { super(); this.attachInternals().ariaLabel = chance } })',
    "/canvas": 'p.appendChild(document.createElement("canvas")).getContext("2d").fillText(chance, 10, 10)',
    "/frame":
      'p.appendChild(Object.assign(document.createElement("iframe"), { title: "In" })).contentDocument.body.append(chance)',
  }
  const prelude = 'const p = document.querySelector("p"), chance = Math.floor(Math.random() * 2 ** 30);'
  const body = (script) => `<p>Text</p><x-y></x-y><input aria-label="Name"><script>${prelude}${script}</script>`
  const sheets = '<style>p {}</style><style>@import "data:text/css,"</style>'
  const modules = { "/dark.css": css("p { color: #000 }"), "/pale.css": css(PALE) }
  const site = await serve(({ path }) => modules[path] ?? (scripts[path] && page(body(scripts[path]), sheets)))
  const space = workspace()
  await space.audit(site, [{ pages: Object.keys(scripts) }, "axe"])
  const second = await rerun(space)
  expect(second.paths()).toHaveLength(Object.keys(scripts).length)
  expect(reusedIn(second)).toEqual(["/constant"])
})

test("A defect has evidence after the page that gave it has been mended", LONG, async () => {
  const routes = { "/": page(NAMELESS + linksTo("/other")), "/other": page(NAMELESS) }
  const site = await serve(routes)
  const space = workspace()
  await space.audit(site, ["crawl", "axe"])
  routes["/"] = page(linksTo("/other"))
  const second = await rerun(space)
  expect(reusedIn(second)).toEqual(["/other"])
  const { evidence } = second.results.defects.find(({ rule }) => rule === "button-name")
  expect(evidence.view).toBe(second.view("/other").id)
  expect(space.exists(`out/${evidence.screenshot.file}`)).toBe(true)
})

test("Checks that declare how are reused beside those that run again, with the same results", LONG, async () => {
  const faults = `${NAMELESS}<p style="color:#bbb;background:linear-gradient(#fff,#eee)">Pale text</p>`
  const routes = {
    "/": page(`${faults}<details><summary>More</summary><img src="/dot.svg"></details>${linksTo("/scripted")}`),
    "/dot.svg": square("red"),
    "/scripted": page(`${faults}<script>document.title = "Scripted"</script>`),
  }
  const site = await serve(routes)
  const space = workspace()
  const steps = ["crawl", "explore", "axe", "screen-reader", "content", "visual"]
  const cold = await space.audit(site, steps)
  const warm = await rerun(space)
  expect(substanceOf(warm, site)).toEqual(substanceOf(cold, site))
  const all = ["axe", "screen-reader", "content", "visual"]
  expect(warm.results.views.map(({ reused }) => reused)).toEqual([all, all, ["axe", "screen-reader"]])
})

test("The keyboard and a plugin that declares nothing run again, and a plugin's key counts", LONG, async () => {
  const plugin = `const step = (name, more) => ({ name, kind: "check", version: 1, description: "A check.", ...more,
      run: () => ({ findings: [{ rule: name, impact: "minor", message: process.env.WORD, selector: "h1" }] }) })
    export default { apiVersion: 1, steps: [
      step("declared", { reuse: () => ({ on: "any-page", key: process.env.KEY }) }), step("silent") ] }`
  const site = await serve({ "/": page(NAMELESS) })
  const recipe = { version: 1, name: "test", site: site.origin, plugins: ["./plugin.mjs"] }
  const steps = ["axe", "declared", "silent", "keyboard"]
  const space = workspace({ "plugin.mjs": plugin, "recipe.yaml": JSON.stringify({ ...recipe, steps }) })
  async function run(env) {
    const { stdout } = await space.curbcut(["run", "recipe.yaml", "--json", "--cache-dir", "kept"], env)
    const { views, defects } = JSON.parse(stdout)
    const said = (name) => defects.find(({ rule }) => rule === name).occurrences[0].message
    return [views[0].reused, said("declared"), said("silent")]
  }
  await run({ WORD: "one", KEY: "a" })
  expect(await run({ WORD: "two", KEY: "a" })).toEqual([["axe", "declared"], "one", "two"])
  expect(await run({ WORD: "three", KEY: "b" })).toEqual([undefined, "three", "three"])
  expect(space.exists(".curbcut/cache")).toBe(false)
})

test("Nothing is kept of a page whose address holds a token", LONG, async () => {
  const site = await serve(({ path }) => (path.startsWith("/magic") ? redirect("/account") : page()))
  const pages = ["/magic/${TOKEN}", "/magic?key=a1b2c3d4e5f6a7b8c9"]
  const recipe = { version: 1, name: "test", site: site.origin, steps: [{ pages }, "axe"] }
  const space = workspace({ "recipe.yaml": JSON.stringify(recipe) })
  const { stdout } = await space.curbcut(["run", "recipe.yaml", "--json"], { TOKEN: "open-sesame-please" })
  expect(JSON.parse(stdout).views.map(({ status }) => status)).toContain("audited")
  expect(space.exists(".curbcut/cache")).toBe(false)
})

test("Nothing is kept of a signed-in view, a state that types, or a view that is partial", LONG, async () => {
  const site = await serve({
    "/": page('<input aria-label="Code">'),
    "/lost": styled("/lost.css"),
    "/lost.css": { status: 500 },
  })
  const space = workspace()
  await space.audit(site, [{ auth: { headers: { Authorization: "Bearer abcdef123456" } } }, "axe"])
  expect(space.exists(".curbcut/cache")).toBe(false)
  const state = { name: "typed", pages: ["/"], do: [{ type: { label: "Code", text: "1234" } }] }
  const { paths } = await space.audit(site, [{ pages: ["/", "/lost"] }, { state }, "axe"], { limits: { retries: 0 } })
  expect([paths(), paths("partial")]).toEqual([["/", "/"], ["/lost"]])
  expect(fs.readdirSync(space.at(".curbcut/cache/views-1"))).toHaveLength(1)
})
