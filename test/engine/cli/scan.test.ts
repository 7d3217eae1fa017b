import { expect, test } from "vitest"
import { scanRecipe } from "../../../engine/cli/scan-recipe.ts"
import { withScheme } from "../../../engine/site/typed.ts"
import { linksTo, NAMELESS, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

async function scan(words, files = {}) {
  const { code, stdout } = await workspace(files).curbcut(["scan", ...words, "--json"])
  return { code, ...summarize(JSON.parse(stdout)) }
}

test("scan prints each defect of a file with its rule's id", async () => {
  const { curbcut } = workspace({ "my ${page}.html": page(`${NAMELESS}<img src="data:,">`) })
  const { code, stdout } = await curbcut(["scan", "my ${page}.html"])
  expect(code).toBe(2)
  expect(stdout).toContain("button-name")
  expect(stdout).toContain("image-alt")
})

test("a folder stands for every HTML file in it, but for hidden ones and installed packages", async () => {
  const names = ["index.html", "a b/50% #1?.htm", "é.HTML", ".git/a.html", "node_modules/a/a.html", "notes.txt"]
  const { code, paths, results } = await scan(
    ["site"],
    Object.fromEntries(names.map((name) => [`site/${name}`, page()])),
  )
  expect(code).toBe(0)
  expect(results.views).toHaveLength(3)
  expect(paths()).toEqual(expect.arrayContaining(["/a%20b/50%25%20%231%3F.htm", "/%C3%A9.HTML"]))
})

test("a folder with --crawl is the pages that its first page leads to", async () => {
  const files = { "site/index.html": page(linksTo("a.html")), "site/a.html": page(), "site/lost.html": page() }
  expect((await scan(["site", "--crawl"], files)).paths()).toEqual(["/", "/a.html"])
})

test("an address is one page, and --max-pages makes it a crawl", async () => {
  const site = await serve({ "/": page(linksTo("/a", "/b")), "/a": page(), "/b": page() })
  expect((await scan([`localhost:${site.port}`])).paths()).toEqual(["/"])
  expect((await scan([site.origin, "--max-pages", "2"])).paths()).toHaveLength(2)
})

test("--fail-on and --standard reach the run", async () => {
  const run = await scan(["a.html", "--fail-on", "none", "--standard", "wcag2a"], { "a.html": page(NAMELESS) })
  expect(run.code).toBe(0)
  expect(run.occurrences()).toHaveLength(1)
  expect(run.results.run.standard).toBe("wcag2a")
})

test.each([
  ["index.html", "There is no file or folder"],
  ["dist/about", "There is no file or folder"],
  ["docs", "There is no HTML file"],
  ["curbcut.yaml", "curbcut run curbcut.yaml"],
])("scan %s exits 1 and says %j", async (site, message) => {
  const run = await workspace({ "docs/a.md": "", "curbcut.yaml": "" }).curbcut(["scan", site])
  expect(run).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) })
})

test.each([
  ["example.com", "https://example.com"],
  ["example.com/a.html?b", "https://example.com/a.html?b"],
  ["example.com:8443", "https://example.com:8443"],
  ["bücher.example", "https://bücher.example"],
  ["localhost", "http://localhost"],
  ["shop.localhost/a", "http://shop.localhost/a"],
  ["web:3000", "http://web:3000"],
  ["192.168.0.2", "http://192.168.0.2"],
  ["[::1]:3000", "http://[::1]:3000"],
  ["dist", undefined],
  ["./example.com", undefined],
  ["about.html", undefined],
  ["C:\\site", undefined],
])("%s, if no such path exists, means %s", (typed, address) => {
  expect(withScheme(typed)).toBe(address)
})

test("a scan's recipe holds only what was asked for", () => {
  const site = "https://example.com/a"
  expect(scanRecipe({ site }, {})).toEqual({ version: 1, name: "example.com", site, steps: ["axe"] })
  expect(scanRecipe({ site }, { maxPages: 5, failOn: "minor" }).steps).toEqual([
    { crawl: { maxPages: 5 } },
    "axe",
    { gate: { failOn: "minor" } },
  ])
})
