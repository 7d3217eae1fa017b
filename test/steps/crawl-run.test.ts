import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, serve } from "../sites.ts"
import { audit } from "../workspace.ts"

/** A site in which every path is a page, with the links that `graph` gives it. */
const siteOf = (graph, robots) =>
  serve(({ path }) => (path === "/robots.txt" ? robots : page(linksTo(...(graph[path] ?? [])))))
const crawl = (site, options = {}, settings) => audit(site, [{ crawl: options }, "axe"], settings)

test("include, exclude and depth leave pages unloaded, each with what to change", async () => {
  const site = await siteOf({ "/": ["/docs/a", "/docs/old", "/blog"], "/docs/a": ["/docs/b"] })
  const run = await crawl(site, { include: ["/docs/**"], exclude: ["/docs/old/**"], depth: 1 })
  expect([run.code, run.paths()]).toEqual([0, ["/", "/docs/a"]])
  expect(run.view("/blog").reason).toContain("`include`")
  expect(run.view("/docs/old").reason).toContain("`exclude`")
  expect(run.view("/docs/b")).toMatchObject({ cause: "depth", foundOn: `${site.origin}/docs/a` })
  expect(["/blog", "/docs/old", "/docs/b"].flatMap(site.loads)).toEqual([])
})

test("patterns that match no page are gaps, in a crawl, a sitemap and an exploration alike", async () => {
  const site = await serve({ "/": page(linksTo("/docs/a")), "/sitemap.xml": "/docs/b" })
  const run = await audit(site, [
    { crawl: { include: ["/doc/**"] } },
    { sitemap: { include: ["/manual/**"] } },
    // The page is found, and not visited.
    { explore: { pages: ["/docs/a"] } },
    "axe",
  ])
  expect([run.code, run.paths()]).toEqual([3, ["/"]])
  expect(run.results.gaps).toEqual([
    { step: "crawl", message: expect.stringContaining("/doc/**") },
    { step: "sitemap", message: expect.stringContaining("/manual/**") },
    { step: "explore", message: expect.stringContaining("/docs/a") },
  ])
})

test("maxPages counts the start page, and the rest are counted as left out", async () => {
  const run = await crawl(await siteOf({ "/": ["/a", "/b", "/c", "/d"] }), { maxPages: 3 })
  expect([run.code, run.paths().length, run.results.coverage.skippedBy]).toEqual([0, 3, { cap: 2 }])
})

test("a page that robots.txt forbids is skipped, and the run is complete", async () => {
  const site = await siteOf({ "/": ["/a", "/b"] }, "User-agent: *\nDisallow: /b")
  const run = await crawl(site)
  expect([run.code, run.paths(), run.view("/b").cause, site.loads("/b")]).toEqual([0, ["/", "/a"], "robots", []])
})

test("a crawl that robots.txt locks out is incomplete until the owner overrides it", async () => {
  const site = await siteOf({ "/": ["/a"] }, "User-agent: *\nDisallow: /")
  const locked = await crawl(site)
  expect([locked.code, locked.paths()]).toEqual([3, ["/"]])
  expect(locked.stdout + locked.stderr).toContain("robots: ignore")
  const overridden = await crawl(site, { robots: "ignore" })
  expect([overridden.code, overridden.paths()]).toEqual([0, ["/", "/a"]])
})

test("the rate limit holds across concurrent visits", async () => {
  const paths = ["/a", "/b", "/c", "/d"]
  const site = await siteOf({ "/": paths })
  await crawl(site, { rateLimit: 1 }, { limits: { concurrency: 4 } })
  const times = paths.map((path) => site.loads(path)[0].time)
  // Three intervals, less one for a first request that a busy machine delays.
  expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(2000)
})

test("the rate limit holds for a goto in a state and in a flow", async () => {
  const site = await siteOf({ "/": [], "/a": [], "/b": [], "/c": [], "/d": [] })
  const steps = [
    { crawl: { rateLimit: 0.5 } },
    { state: { name: "away", do: [{ goto: "/a" }, { goto: "/b" }] } },
    "axe",
    { flow: { name: "on", url: "/c", do: [{ goto: "/d" }], success: { url: "/d" } } },
  ]
  await audit(site, steps)
  const [a, b, c, d] = ["/a", "/b", "/c", "/d"].map((path) => site.loads(path)[0].time)
  // Half an interval, since a busy machine may delay the earlier request.
  expect(Math.min(b - a, d - c)).toBeGreaterThan(1000)
})

test.for([429, 503])("Retry-After on a %i is waited out, and the page is audited", async (status) => {
  const busy = { status, headers: { "retry-after": "2" }, body: page() }
  const site = await serve({ "/": page(linksTo("/a")), "/a": () => (site.loads("/a").length > 1 ? page() : busy) })
  const run = await crawl(site)
  const [first, second] = site.loads("/a")
  expect([run.code, run.paths()]).toEqual([0, ["/", "/a"]])
  expect(second.time - first.time).toBeGreaterThan(1900)
})

test("a capped crawl picks the same pages at any concurrency", async () => {
  let requests = 0
  const site = await serve(({ path }) => {
    const links = ["x", "y", "z"].map((letter) => path + letter)
    return sleep((requests++ * 37) % 120, page(linksTo(...links)))
  })
  const pathsAt = async (concurrency) => (await crawl(site, { maxPages: 14 }, { limits: { concurrency } })).paths()
  const alone = await pathsAt(1)
  expect(alone).toHaveLength(14)
  expect(await pathsAt(4)).toEqual(alone)
})

test("filters and an endless calendar do not keep the crawl from a defect four links deep", async () => {
  const chain = { "/": ["/shop", "/days/1", "/about"], "/about": ["/team"], "/team": ["/jobs"], "/jobs": ["/apply"] }
  const site = await serve(({ path, url }) => {
    if (path === "/shop") return page(linksTo(..."abcdef".split("").map((name) => `${url.search || "?all"}&${name}`)))
    if (path.startsWith("/days/")) return page(linksTo(`${path}1`, `${path}2`))
    return page(path === "/apply" ? NAMELESS : linksTo(...(chain[path] ?? [])))
  })
  const run = await crawl(site, { maxPages: 15 })
  expect([run.code, run.view("/apply").status]).toEqual([2, "audited"])
})

test("maxPerKind ends an endless calendar, and the reason names it", async () => {
  const site = await serve(({ path }) => page(linksTo(`/${Number(path.slice(1)) + 1}`)))
  const run = await crawl(site, { maxPerKind: 3 })
  expect([run.code, run.paths()]).toEqual([0, ["/", "/1", "/2", "/3"]])
  expect(run.view("/4")).toMatchObject({ cause: "cap", reason: expect.stringContaining("maxPerKind") })
})

test("a sign-out and a deletion are not followed, and a page about deleting is", async () => {
  const links = '<p><a href="/bye">Sign out</a></p><p><a href="/sql-delete.html">DELETE</a></p>'
  const site = await serve(() => page(links + linksTo("/posts/1/delete")))
  const run = await crawl(site)
  expect(run.paths()).toEqual(["/", "/sql-delete.html"])
  expect(["/bye", "/posts/1/delete"].flatMap(site.loads)).toEqual([])
})
