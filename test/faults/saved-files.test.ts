import { describe, expect, test } from "vitest"
import { readSession } from "../../steps/auth/session.ts"
import { readBaseline } from "../../steps/baseline/file.ts"
import { listPages } from "../../steps/sitemap/listing.ts"
import { load, problem, withKeys } from "../engine/recipe/recipes.ts"
import { serve } from "../sites.ts"
import { workspace } from "../workspace.ts"

const json = (data) => JSON.stringify(data, null, 2)

async function readSitemap(body) {
  const site = await serve({ "/map": { body } })
  const context = { site: new URL(site.origin), fetch, signal: new AbortController().signal }
  const { pages, gaps } = await listPages(["/map"], context)
  if (gaps.length > 0) throw new Error(gaps.join(" "))
  return [...pages.keys()].map((url) => decodeURI(new URL(url).pathname))
}

const SITEMAP = "<urlset>\n<url>\n<loc>\n/café\n</loc>\n</url>\n</urlset>"
const ENTRY = { id: "1", rule: "label", step: "axe", kind: "violation", impact: "critical", title: "café" }

const FILES: Record<string, [string, (bytes) => Promise<unknown>]> = {
  recipe: [withKeys("name: café"), async (bytes) => (await load(bytes)).name],
  baseline: [
    json({ format: 1, defects: [{ ...ENTRY, component: "input", views: [{ page: "/", device: "desktop" }] }] }),
    (bytes) => readBaseline("known.json", workspace({ "known.json": bytes }).folder),
  ],
  "saved login": [
    json({ cookies: [{ name: "place", value: "café", domain: "shop.example" }] }),
    (bytes) => readSession(workspace({ "login.json": bytes }).at("login.json")),
  ],
  sitemap: [SITEMAP, readSitemap],
  "list of addresses": ["/café\n/help\n", readSitemap],
}

describe.for(Object.entries(FILES))("a %s", ([, [text, read]]) => {
  test.for([
    ["a byte order mark", `\uFEFF${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR alone", text.replaceAll("\n", "\r")],
    ["stray whitespace", `\n${text.replaceAll("\n", " \t\n  \n")}\n\n`],
  ])("with %s reads as the clean one", async ([, saved]) => {
    const clean = await read(text)
    expect(JSON.stringify(clean)).toContain("café")
    expect(await read(saved)).toEqual(clean)
  })

  test.for([
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["Latin-1", Buffer.from(text, "latin1")],
  ])("in %s is refused for its encoding", async ([, bytes]) => {
    await expect(read(bytes)).rejects.toThrow(/UTF-8/)
  })
})

test("a sitemap's tags may be in capitals", async () => {
  expect(await readSitemap(SITEMAP.replaceAll("loc", "LOC"))).toEqual(["/café"])
})

test("a recipe is told of a no-break space, and of a key in capitals", async () => {
  expect(await problem(withKeys("name:\u00a0shop"))).toContain("no-break space")
  expect(await problem(withKeys("Name: shop"))).toContain('Did you mean "name"')
})
