import { expect, test } from "vitest"
import { NAMELESS, page, redirect, serve } from "../sites.ts"
import { AXE, endless, project, reset } from "./runs.ts"

/** Never the same address twice, so that only a count of the hops ends it. */
const onward = ({ url }) => redirect(`${url.pathname}?hop=${Number(url.searchParams.get("hop")) + 1}`)

const faults = (extension, type, head) => ({
  [`/drip${extension}`]: endless(type, head, " ", 200),
  [`/reset${extension}`]: reset(type, head),
  [`/redirect${extension}`]: onward,
})

test("a page that drips, resets or redirects for ever fails, and one whose data does is partial", async () => {
  const pages = faults("", "text/html", page(NAMELESS).replace("</body></html>", ""))
  const scripts = faults(".js", "text/javascript", "// ")
  const users = Object.fromEntries(
    Object.keys(scripts).map((src) => [`/uses${src.replace(".js", "")}`, page(`<script async src="${src}"></script>`)]),
  )
  const site = await serve({ ...pages, ...scripts, ...users })
  const steps = [{ pages: Object.keys({ ...pages, ...users }) }, AXE]
  const folder = project(site, steps, { viewTimeout: "15s", settleTimeout: "2s" })
  expect((await folder.curbcut()).code).toBe(3)
  const { paths, view, occurrences } = folder.results()
  expect([paths("failed"), paths("partial")]).toEqual([Object.keys(pages).sort(), Object.keys(users).sort()])
  expect(occurrences()).toEqual([])
  expect(view("/drip").reason).toContain("still waiting for")
  expect(view("/uses/drip").reason).toContain("never finished loading")
  await folder.expectNoProcess()
})

test("a sitemap that drips, resets or redirects for ever is a gap, and other sources still count", async () => {
  const sitemaps = faults(".xml", "application/xml", "<urlset>")
  const site = await serve({ ...sitemaps, "/": page() })
  const steps = [...Object.keys(sitemaps).map((sitemap) => ({ sitemap })), { pages: ["/"] }, AXE]
  const folder = project(site, steps, { stepTimeout: "8s" })
  expect((await folder.curbcut()).code).toBe(3)
  const { results, paths } = folder.results()
  expect(paths()).toEqual(["/"])
  expect(results.gaps.map(({ message }) => message).sort()).toEqual([
    expect.stringMatching(/redirect\.xml.*more than 20 times/),
    expect.stringMatching(/reset\.xml could not be read/),
    expect.stringMatching(/"sitemap" did not finish within 8s/),
  ])
})
