import fs from "node:fs"
import { expect, test } from "vitest"
import { diffOf } from "../../../steps/screen-reader/snapshot-diff.ts"
import { fileNameOf } from "../../../steps/screen-reader/snapshot-file.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

/** A site whose pages the test can change, and a folder in which to audit it. */
async function project(snapshots = { gate: true }) {
  const routes = { "/": page("<button>Buy</button><p>7 in stock</p>"), "/help": page() }
  const site = await serve(routes)
  const here = workspace()
  const run = (pages = ["/", "/help"]) =>
    here.audit(site, [{ pages }, { "screen-reader": { snapshots } }, { report: ["html", "markdown"] }], {
      limits: { retries: 0 },
    })
  const update = () => here.curbcut(["run", "recipe.yaml", "--update-transcripts"])
  const files = () => fs.readdirSync(here.at("transcripts")).sort()
  return { ...here, routes, run, update, files }
}

test("a missing snapshot fails the gate, an update writes it, and a change then shows as a diff", async () => {
  const { routes, run, update, files, read, write, exists } = await project({
    gate: true,
    masks: ["\\d+(?= in stock)"],
  })
  const missing = await run()
  expect([missing.code, exists("transcripts")]).toEqual([2, false])
  expect(missing.results.gate.verdicts.at(-1).reason).toContain("2 new")

  expect((await update()).code).toBe(0)
  const home = `transcripts/${files()[1]}`
  expect(home).toMatch(/^transcripts\/home-loaded-desktop-[\da-f]{8}\.txt$/)
  expect(read(home)).toMatch(
    /^# Curbcut transcript, format 1\n# Recipe: test\n# View: \/ \(desktop, loaded\)\n\ndocument\n/,
  )

  write(home, `\ufeff${read(home).replaceAll("\n", " \r\n")}`)
  routes["/"] = page("<button>Buy</button><p>12 in stock</p>")
  expect((await run()).code).toBe(0)

  routes["/"] = page('<button aria-label="<b>```"></button><p>3 in stock</p>')
  const changed = await run()
  expect(changed.code).toBe(2)
  expect(changed.results.snapshots.changes[0].diff).toEqual([
    "@@ line 6 @@",
    " main",
    " heading, Test, level 1",
    "-button, Buy",
    "+button, <b>```",
    " paragraph",
    " […] in stock",
  ])
  expect(changed.stdout).toMatch(/- button, Buy\n +\+ button, <b>```/)
  expect(read("out/report.md")).toMatch(/````diff\n[^]*-button, Buy\n/)
  expect(read("out/report.html")).toContain("button, &lt;b&gt;")
}, 120_000)

test("without the gate a difference is a notice, and an update removes only the files of views that are gone", async () => {
  const { routes, run, update, files, write, read } = await project({})
  const missing = await run()
  expect([missing.code, missing.results.notices[0].message]).toEqual([0, expect.stringContaining("2 new")])
  await update()
  const [help, home] = files()
  write("transcripts/notes.txt", "Ours")
  write("transcripts/other.txt", read(`transcripts/${home}`).replace("Recipe: test", "Recipe: other"))

  routes["/help"] = { status: 500 }
  expect((await update()).code).toBe(3)
  expect(files()).toContain(help)

  expect((await run(["/"])).results.snapshots.changes).toEqual([{ file: help, change: "gone" }])
  await update()
  expect(files()).toEqual([home, "notes.txt", "other.txt"])

  write(`transcripts/${home}`, read(`transcripts/${home}`).replace("format 1", "format 2"))
  const newer = await run(["/"])
  expect([newer.code, newer.results.gaps[0].message]).toEqual([3, expect.stringContaining("it has format 2")])
}, 120_000)

test("--update-transcripts is refused where the recipe keeps no snapshots", async () => {
  const here = workspace({
    "curbcut.yaml": "{ version: 1, name: test, site: a.html, steps: [screen-reader] }",
    "a.html": page(),
  })
  const { code, stderr } = await here.curbcut(["run", "--update-transcripts"])
  expect([code, stderr]).toEqual([1, expect.stringContaining("needs snapshots")])
})

test("a file's name is safe and short, whatever the address", () => {
  const view = { id: "0123456789abcdef", url: `http://a/..%2f${"É/".repeat(200)}?q=<>`, state: "../x", device: "a:b" }
  expect(fileNameOf(view)).toMatch(/^[a-z\d-]{1,109}\.txt$/)
})

test("a long diff says that it is cut short", () => {
  const lines = (word, length) => Array.from({ length }, (_, index) => `${word} ${index}`)
  expect(diffOf(lines("a", 150), lines("b", 150)).at(-1)).toBe("… 101 more lines")
  expect(diffOf(lines("a", 5000), lines("b", 5000))).toEqual(["… more than 2000 phrases differ"])
})
