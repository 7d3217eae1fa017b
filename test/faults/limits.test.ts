import fs from "node:fs"
import { gzipSync } from "node:zlib"
import { expect, test } from "vitest"
import { listPages } from "../../steps/sitemap/listing.ts"
import { NAMELESS, page, serve } from "../sites.ts"
import { AXE, endless, project, RUN, SMALL_HEAP } from "./runs.ts"

const MB = 2 ** 20
const FILLER = Buffer.alloc(MB, "x")
const gzipped = (type, body) => ({
  headers: { "content-type": type, "content-encoding": "gzip" },
  body: gzipSync(body),
})
const building = (code) => page(`${NAMELESS}<div id="box" hidden></div><script>${code}</script>`)

test("a response or a DOM past its limit fails its view by name, with no check run and no second try", async () => {
  const pages = {
    "/comment": [endless("text/html", "<!--", FILLER), /larger than 64 MB, the limit for an HTML document/],
    "/declared": [{ headers: { "content-length": 1024 * MB }, body: page() }, /larger than 64 MB/],
    "/rows": [endless("text/html", "<div hidden>", "<i></i>".repeat(50_000), 200), /more than 250,000 elements/],
    "/script": [page('<script src="/endless.js"></script>'), /endless\.js is larger than 128 MB/],
    "/data": [building('fetch("/bomb").then((answer) => answer.text())'), /bomb is larger than 128 MB/],
    "/shadow": [building('box.attachShadow({ mode: "open" }).innerHTML = "<i></i>".repeat(250_001)'), /250,000/],
    "/text": [building('box.append("x".repeat(70 * 2 ** 20))'), /more than 64 MB of markup/],
  }
  const site = await serve({
    ...Object.fromEntries(Object.entries(pages).map(([path, [reply]]) => [path, reply])),
    "/endless.js": endless("text/javascript", "/*", FILLER),
    "/bomb": gzipped("text/plain", Buffer.alloc(140 * MB)),
  })
  const folder = project(site, [{ pages: Object.keys(pages) }, AXE], { retries: 2, viewTimeout: "60s" })
  expect((await folder.curbcut(RUN, SMALL_HEAP)).code).toBe(3)
  for (const [path, [, reason]] of Object.entries(pages)) {
    expect.soft(folder.results().view(path)).toMatchObject({ status: "failed", reason: expect.stringMatching(reason) })
    expect.soft(site.loads(path), path).toHaveLength(1)
  }
  await folder.expectNoProcess()
})

test("a page of 50,000 elements is audited", async () => {
  const site = await serve({
    "/": page("<p><b>One</b> <i>two</i> <b>three</b> <i>four</i></p>".repeat(10_000) + NAMELESS),
  })
  const folder = project(site, [AXE], { viewTimeout: "100s" })
  expect((await folder.curbcut(RUN, SMALL_HEAP)).code).toBe(2)
  expect([folder.results().view().status, folder.results().occurrences().length]).toEqual(["audited", 1])
})

test("a sitemap past a limit is a gap that names it", async () => {
  const sitemaps = {
    "/bomb.xml": [{ body: gzipSync(Buffer.alloc(51 * MB)) }, "50 MB"],
    "/deep.xml": [gzipped("text/xml", `<urlset>${"<a>".repeat(10 * MB)}`), "nested more than 64"],
    "/long.xml": [gzipped("text/xml", `<urlset>${"<url><loc>/</loc></url>".repeat(MB)}`), "500,000 entries"],
    "/long.txt": [gzipped("text/plain", "/\n".repeat(20 * MB)), "500,000 entries"],
  }
  const site = await serve(({ path }) => sitemaps[path]?.[0])
  const folder = project(site, [...Object.keys(sitemaps).map((sitemap) => ({ sitemap })), AXE])
  expect((await folder.curbcut(RUN, SMALL_HEAP)).code).toBe(3)
  for (const [path, [, limit]] of Object.entries(sitemaps))
    expect(folder.results().results.gaps.find(({ message }) => message.includes(path)).message).toContain(limit)
})

test("no further sitemap is read past a million pages", async () => {
  const children = ["a", "b", "c", "d", "e"].map((name) => `<sitemap><loc>/${name}</loc></sitemap>`)
  const site = await serve(({ path }) =>
    path === "/"
      ? `<sitemapindex>${children.join("")}</sitemapindex>`
      : Array.from({ length: 250_001 }, (_, at) => path + at).join("\n"),
  )
  const { gaps } = await listPages(["/"], { site: new URL(site.origin), fetch, signal: new AbortController().signal })
  expect([gaps, site.loads("/e")]).toEqual([[expect.stringContaining("more than 1,000,000 pages")], []])
})

test.for([
  ["curbcut.yaml", [AXE], /larger than 1 MB/],
  ["known.json", [AXE, { baseline: "known.json" }], /larger than 64 MB/],
  ["login.json", [{ auth: { session: "login.json" } }, AXE], /larger than 64 MB/],
])("a %s of 1 GB is refused unread", async ([file, steps, message]) => {
  const folder = project(await serve({}), steps)
  fs.appendFileSync(folder.at(file), "")
  fs.truncateSync(folder.at(file), 1024 * MB)
  expect(await folder.curbcut(RUN, SMALL_HEAP)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) })
})
