import { expect, test } from "vitest"
import { page, serve } from "../sites.ts"
import { audit } from "../workspace.ts"

const listing = (...paths) => serve(({ path }) => (path === "/sitemap.xml" ? paths.join("\n") : page()))

test("a capped sitemap takes each kind of page, and says what it left out", async () => {
  const site = await listing("/item/1", "/item/2", "/item/3", "/private", "/terms")
  const run = await audit(site, [{ sitemap: { maxPages: 2, exclude: ["/private"] } }, "axe"])
  expect([run.code, run.paths()]).toEqual([0, ["/item/1", "/terms"]])
  expect(run.results.coverage.skippedBy).toEqual({ cap: 2, excluded: 1 })
  expect(run.view("/private").foundOn).toBe(`${site.origin}/sitemap.xml`)
})

test("one unreadable sitemap makes the run incomplete, and the other's pages are audited", async () => {
  const run = await audit(await listing("/a"), [{ sitemap: ["/sitemap.xml", "/news.xml"] }, "axe"])
  expect([run.code, run.paths()]).toEqual([3, ["/a"]])
  expect(run.results.gaps).toEqual([{ step: "sitemap", message: expect.stringMatching(/news\.xml is an HTML page/) }])
})

test("a sitemap outside the site and allow is a gap, and is not fetched", async () => {
  const other = await listing("/a")
  const run = await audit(await listing(), [{ sitemap: `${other.origin}/sitemap.xml` }, "axe"])
  expect([run.code, other.requests]).toEqual([3, []])
  expect(run.results.gaps[0].message).toContain("allow")
})
