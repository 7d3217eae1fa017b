import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const file = (type, headers = {}) => ({ headers: { "content-type": type, ...headers }, body: "a,b" })
const CHALLENGE = "<!doctype html><title>Just a moment...</title><p>Checking your browser</p>"

async function oddSite() {
  const other = await serve(() => page())
  const routes = {
    "/dead": { status: 404, body: page(NAMELESS) },
    "/private": { status: 403, body: page(NAMELESS) },
    "/basic": { status: 401, headers: { "www-authenticate": 'Basic realm="x"' } },
    "/export": file("text/csv", { "content-disposition": "attachment" }),
    "/manual": file("application/pdf"),
    "/feed": file("application/json"),
    "/nothing": { status: 204 },
    "/away": redirect(`${other.origin}/`),
    "/leaves": page(`<script>location = "${other.origin}/"</script>`),
    "/broken": { status: 500, body: page(NAMELESS) },
    "/dropped": ({ response }) => (response.destroy(), null),
    "/cut": ({ response }) => (
      response
        .writeHead(200, { "content-type": "text/html", "content-length": 9999 })
        .write(page(NAMELESS), () => response.destroy()),
      null
    ),
    "/loop": redirect("/loop"),
    "/guarded": { status: 403, body: CHALLENGE },
    "/checked": CHALLENGE,
  }
  const paths = Object.keys(routes)
  return { other, paths, site: await serve({ ...routes, "/": page(linksTo(...paths)) }) }
}

test("a named page that is not the intended one fails, has no findings, and says why", async () => {
  const { site, other, paths } = await oddSite()
  const run = await audit(site, [{ pages: paths }, "axe"], { limits: { retries: 0 } })
  const files = ["/export", "/feed", "/manual", "/nothing"]
  expect([run.paths("skipped"), run.paths("failed")]).toEqual([
    files,
    paths.filter((path) => !files.includes(path)).sort(),
  ])
  expect([run.code, run.results.defects, other.requests]).toEqual([3, [], []])
  expect(run.view("/away").reason).toContain(`add ${other.origin} to "allow"`)
  expect(run.view("/dropped").reason).toContain("dropped the connection")
  expect(run.view("/guarded").reason).toContain("bot wall")
})

test("a discovered link that is no page is skipped by its cause, and a fault of the site fails", async () => {
  const { site } = await oddSite()
  const run = await audit(site, ["crawl", "axe"], { limits: { retries: 0 } })
  expect(run.paths("failed")).toEqual(["/broken", "/checked", "/cut", "/dropped", "/guarded", "/loop"])
  expect(run.results.coverage.skippedBy).toEqual({ dead: 1, forbidden: 2, "not-html": 4, elsewhere: 2 })
  expect(run.view("/dead").foundOn).toBe(`${site.origin}/`)
})

test("an error page that arrives late does not become part of the next visit", async () => {
  const answers = [
    ["failed", { status: 401, headers: { "www-authenticate": 'Basic realm="x"' } }],
    ["skipped", file("application/json")],
    ["failed", ({ response }) => (response.destroy(), null)],
    ["skipped", { status: 204 }],
    ["audited", page()],
  ]
  const all = Array.from({ length: 100 }, (_, index) => [`/${index}`, ...answers[index % answers.length]])
  const site = await serve(Object.fromEntries(all.map(([path, , answer]) => [path, answer])))
  const run = await audit(site, [{ pages: all.map(([path]) => path) }, "axe"], { limits: { retries: 0 } })
  expect(all.map(([path]) => run.view(path).status)).toEqual(all.map(([, status]) => status))
})

test("a site that is down is no pass, and the reason is plain", async () => {
  const site = await serve({})
  site.stop()
  const run = await audit(site, ["axe"], { limits: { retries: 0 } })
  expect([run.code, run.view().status]).toEqual([3, "failed"])
  expect(run.view().reason).toMatch(/nothing listens/)
})

test("passing faults are retried, of pages and of what they are made of", async () => {
  const once = (fault, then) => {
    let asked = 0
    return (request) => (asked++ === 0 ? fault(request) : then)
  }
  const site = await serve({
    "/error": once(() => ({ status: 502 }), page(NAMELESS)),
    "/styled": page(NAMELESS, '<link rel="stylesheet" href="/style.css">'),
    "/style.css": once(() => ({ status: 500 }), file("text/css")),
  })
  const run = await audit(site, [{ pages: ["/error", "/styled"] }, "axe"])
  expect([run.results.status, run.occurrences().length]).toEqual(["complete", 2])
})

test("a page that hangs fails alone", async () => {
  const site = await serve({
    "/a": page(NAMELESS),
    "/spin": page("<script>for (;;);</script>"),
    "/silent": null,
    "/z": page(NAMELESS),
  })
  const limits = { concurrency: 1, viewTimeout: "6s", retries: 0 }
  const run = await audit(site, [{ pages: ["/a", "/silent", "/spin", "/z"] }, "axe"], { limits })
  expect([run.paths("failed"), run.occurrences().length]).toEqual([["/silent", "/spin"], 2])
  expect(run.view("/spin").reason).toMatch(/within 6s/)
})

test("addresses that redirect to one page are one view", async () => {
  const site = await serve({
    "/": page(linksTo("/old", "/older", "/new")),
    "/old": redirect("/new", 301),
    "/older": page('<script>location.replace("/new")</script>'),
    "/new": page(NAMELESS),
  })
  const run = await audit(site, ["crawl", "axe"])
  expect([run.paths(), run.results.coverage.skippedBy]).toEqual([["/", "/new"], { duplicate: 2 }])
  expect(run.results.defects).toMatchObject([{ occurrences: [{}], evidence: { view: run.view("/new").id } }])
})

test("a crawl goes on to where a page says that it has moved", async () => {
  const site = await serve({
    "/": page("<p>Moved</p>", `<meta http-equiv="refresh" content="60; URL='new'">`),
    "/new": page(),
  })
  expect((await audit(site, ["crawl", "axe"])).paths()).toEqual(["/", "/new"])
})

test("what one visit stores does not reach the next", async () => {
  const code = `(async () => {
    const found = [document.cookie, localStorage.seen, sessionStorage.seen, name, ...(await indexedDB.databases()), ...(await caches.keys())]
    if (found.some(Boolean)) document.title = "Stained"
    document.cookie = localStorage.seen = sessionStorage.seen = name = "seen=1"
    onpagehide = () => (localStorage.seen = 1)
    indexedDB.open("seen")
    caches.open("seen")
  })()`
  const site = await serve(() => ({
    headers: { "set-cookie": "secret=1; HttpOnly" },
    body: page(`<script>${code}</script>`),
  }))
  const pages = ["/a", "/b", "/c"]
  const { results } = await audit(site, [{ pages }, "axe"], { limits: { concurrency: 1 } })
  expect(results.views.map(({ title }) => title)).toEqual(["Test", "Test", "Test"])
  expect(pages.flatMap(site.loads).map(({ headers }) => headers.cookie)).toEqual([undefined, undefined, undefined])
})
