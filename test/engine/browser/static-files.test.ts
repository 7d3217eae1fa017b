import { expect, test } from "vitest"
import { page, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const PATHS = ["/a", "/b", "/c", "/d"]
const SHEETS = {
  "/static.css": { "cache-control": "public, max-age=0" },
  "/private.css": { "cache-control": "private, max-age=0" },
  "/varying.css": { "cache-control": "public, max-age=0", vary: "Cookie" },
  "/unkept.css": { "cache-control": "no-cache" },
}

test("a static file that is the same for everyone is not asked for on each page, and any other is", async () => {
  const links = Object.keys(SHEETS).map((sheet) => `<link rel="stylesheet" href="${sheet}">`)
  const site = await serve(({ path }) =>
    SHEETS[path]
      ? {
          headers: { "content-type": "text/css", ...SHEETS[path] },
          body: path === "/static.css" ? "p{color:#ccc}" : "",
        }
      : page("<p>Pale text</p>", links.join("")),
  )
  const run = await audit(site, [{ pages: PATHS }, "axe"], { limits: { concurrency: 1 } })
  expect(run.occurrences("color-contrast")).toHaveLength(PATHS.length)
  const [kept, ...others] = Object.keys(SHEETS).map((sheet) => site.loads(sheet).length)
  expect(kept).toBeLessThan(PATHS.length)
  expect(others).toEqual([PATHS.length, PATHS.length, PATHS.length])
})
