import { expect, test } from "vitest"
import { linksTo, page, serve } from "../sites.ts"
import { audit } from "../workspace.ts"

test("named pages resolve as links on the start page do, and their own links are not followed", async () => {
  const site = await serve(() => page(linksTo("/other")))
  const run = await audit(`${site.origin}/shop/`, [{ pages: ["/help", "help", `${site.origin}/help#top`] }, "axe"])
  expect([run.code, run.paths()]).toEqual([0, ["/help", "/shop/help"]])
})

test("a named page that is missing fails, and the run is incomplete", async () => {
  const run = await audit(await serve({ "/": page() }), [{ pages: ["/", "/gone"] }, "axe"])
  expect([run.code, run.paths("failed")]).toEqual([3, ["/gone"]])
})

test("no cap, pattern or robots.txt leaves a named page out", async () => {
  const site = await serve(({ path }) => (path === "/robots.txt" ? "User-agent: *\nDisallow: /b" : page(linksTo("/a"))))
  const run = await audit(site, [{ crawl: { maxPages: 1, exclude: ["/a"] } }, { pages: ["/a", "/b"] }, "axe"])
  expect(run.paths()).toEqual(["/", "/a", "/b"])
})
