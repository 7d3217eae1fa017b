import { gzipSync } from "node:zlib"
import { expect, test } from "vitest"
import sitemap from "../../steps/sitemap/index.ts"
import { page, redirect, serve } from "../sites.ts"

const NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
const wrap = (root, entry, addresses) =>
  `<${root} xmlns="${NAMESPACE}">${addresses.map((at) => `<${entry}><loc>${at}</loc></${entry}>`).join("")}</${root}>`
const urlset = (...addresses) => wrap("urlset", "url", addresses)
const index = (...addresses) => wrap("sitemapindex", "sitemap", addresses)

async function list(routes, options = {}) {
  const site = await serve(routes)
  const source = await sitemap.run(options, { site: new URL(site.origin), fetch, signal: new AbortController().signal })
  return { ...source, site, paths: source.pages.map(({ url }) => url.replace(site.origin, "")) }
}

test.for([
  ["a byte order mark and a stylesheet", `\uFEFF\n<?xml version="1.0"?><?xml-stylesheet href="a.xsl"?>${urlset("/a")}`],
  ["CDATA and whitespace", urlset("\r\n  <![CDATA[/a]]>\r\n")],
  ["a relative entry", urlset("a")],
  ["a namespace prefix", `<s:urlset xmlns:s="${NAMESPACE}"><s:url><s:loc>/a</s:loc></s:url></s:urlset>`],
  ["images", "<urlset><url><image:image><image:loc>/a.png</image:loc></image:image><loc>/a</loc></url></urlset>"],
  ["comments", `<!-- ${urlset("/old")} -->${urlset("/a")}<!-- cached -->`],
  ["plain text", "\uFEFFhttps://shop.example/a \r\n\r\n"],
  ["gzip that is labelled HTML", gzipSync(urlset("/a"))],
  ["RSS", "<rss><channel><link>/</link><item><link>/a</link></item></channel></rss>"],
  ["Atom", '<feed><link href="/"/><entry><link rel="edit" href="/e"/><link href="/a"/></entry></feed>'],
])("a sitemap with %s is read", async ([, body]) => {
  expect(await list({ "/sitemap.xml": { body } })).toMatchObject({ paths: ["/a"], gaps: [] })
})

test("entities are decoded, and a bare ampersand stays", async () => {
  const { paths } = await list({ "/sitemap.xml": urlset("/?a=1&amp;b=&#50;", "/?a=1&copy=2") })
  expect(paths).toEqual(["/?a=1&b=2", "/?a=1&copy=2"])
})

test("a gzipped file that is gzipped again in transit is read", async () => {
  const reply = { headers: { "content-encoding": "gzip" }, body: gzipSync(gzipSync(urlset("/a"))) }
  expect((await list({ "/sitemap.xml": reply })).paths).toEqual(["/a"])
})

test("nested and self-referring indexes are each read once, and a page knows its sitemap", async () => {
  const { pages, site, gaps } = await list({
    "/sitemap.xml": index("/sitemap.xml", "/inner.xml", "/a.xml"),
    "/inner.xml": index("/sitemap.xml", "/a.xml", "/b.xml"),
    "/a.xml": urlset("/a"),
    "/b.xml": redirect("/moved/b.xml"),
    "/moved/b.xml": urlset("b", "/a"),
  })
  expect(pages).toEqual([
    { url: `${site.origin}/a`, foundOn: `${site.origin}/a.xml` },
    { url: `${site.origin}/moved/b`, foundOn: `${site.origin}/b.xml` },
  ])
  expect([gaps, site.loads("/sitemap.xml").length, site.loads("/a.xml").length]).toEqual([[], 1, 1])
})

test("a staging copy that names production in robots.txt, its index and its entries is read on the site", async () => {
  const production = await serve({})
  const { paths, notices } = await list({
    "/robots.txt": `Sitemap: ${production.origin}/map.xml`,
    "/map.xml": index(`${production.origin}/a.xml`),
    "/a.xml": urlset(`${production.origin}/a?b=1`, `${production.origin}//c`),
  })
  expect([paths, production.requests]).toEqual([["/a?b=1", "//c"], []])
  expect(notices).toEqual([expect.stringContaining(production.origin)])
})

test("the entries of another origin's sitemap stay where they are", async () => {
  const other = await serve({ "/map.xml": urlset("/a") })
  expect((await list({}, { urls: [`${other.origin}/map.xml`] })).paths).toEqual([`${other.origin}/a`])
})

test("entries outside include or inside exclude are listed as skipped", async () => {
  const options = { include: ["/docs/**"], exclude: ["/docs/old"] }
  const { pages } = await list({ "/sitemap.xml": urlset("/docs", "/docs/old", "/blog") }, options)
  expect(pages.map(({ skip }) => skip?.cause)).toEqual([undefined, "excluded", "excluded"])
})

const TOO_MUCH = 50 * 1024 * 1024 + 1

function endless({ response }) {
  const more = () => response.write(Buffer.alloc(1 << 20, " "))
  response.on("drain", more)
  more()
  return null
}

test.for([
  ["missing", undefined, "answered 404"],
  ["dropped", ({ response }) => (response.destroy(), null), "could not be read"],
  ["blank", " \n", "is empty"],
  ["without entries", urlset(), "is empty"],
  ["one empty element", "<urlset/>", "is empty"],
  ["an HTML page", page("Sign in"), "is an HTML page"],
  ["other XML", "<Error><Code>AccessDenied</Code></Error>", "is neither"],
  ["other text", "Not found", "lines that are no address"],
  ["UTF-16", { body: Buffer.from(`\uFEFF${urlset("/b")}`, "utf16le") }, "Save it as UTF-8"],
  ["cut inside an address", urlset("/boots").slice(0, -24), "breaks off"],
  ["cut gzip", { body: gzipSync(urlset("/b")).subarray(0, 40) }, "damaged gzip"],
  ["of no web address", urlset("mailto:a@shop.example", ""), "no web address, and 1 more"],
  ["over 50 MB unpacked", () => ({ body: gzipSync(Buffer.alloc(TOO_MUCH, " ")) }), "50 MB"],
  ["endless", endless, "50 MB"],
])("a child that is %s is a gap, and its sibling is still read", async ([, reply, cause]) => {
  const routes = { "/sitemap.xml": index("/bad.xml", "/a.xml"), "/bad.xml": reply, "/a.xml": urlset("/a") }
  const { paths, gaps, site } = await list(routes)
  expect([paths, gaps]).toEqual([["/a"], [expect.stringContaining(cause)]])
  expect(gaps[0]).toContain(`${site.origin}/bad.xml`)
})

test("the whole entries of a truncated sitemap are kept", async () => {
  const { paths, gaps } = await list({ "/sitemap.xml": urlset("/a", "/b").replace("</urlset>", "") })
  expect([paths, gaps.length]).toEqual([["/a", "/b"], 1])
})

test("an index of itself alone is a gap", async () => {
  expect((await list({ "/sitemap.xml": index("/sitemap.xml") })).gaps).toEqual([expect.stringContaining("no page")])
})

test("an index that never ends is a gap", { timeout: 60_000 }, async () => {
  const { gaps } = await list(({ url }) => index(...[0, 1].map((n) => `/?n=${url.searchParams.get("n")}${n}`)))
  expect(gaps).toEqual([expect.stringContaining("more than 1000 sitemaps")])
})

test("an unreadable robots.txt is a gap, since it may name further sitemaps", async () => {
  const { paths, gaps } = await list({ "/robots.txt": { status: 500 }, "/sitemap.xml": urlset("/a") })
  expect([paths, gaps]).toEqual([["/a"], [expect.stringContaining("answered 500")]])
})
