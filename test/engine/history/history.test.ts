import fs from "node:fs"
import { expect, test, vi } from "vitest"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const NO_ALT = '<img class="hero" src="data:," width="40" height="40">'
const NO_LABEL = '<input class="code">'

const jsonOf = async (space, ...args) => JSON.parse((await space.curbcut([...args, "--json"])).stdout)
const rulesOf = (defects) => defects.map((each) => (each.defect ?? each).rule).sort()

test("a run is listed, reported again as it was, compared and pruned", async () => {
  const routes = { "/": page(NAMELESS + NO_ALT), "/other": page(NO_LABEL) }
  const site = await serve(routes)
  const recipe = { version: 1, name: "shop", site: site.origin, steps: [{ pages: ["/", "/other"] }, "axe"] }
  const space = workspace({ "curbcut.yaml": JSON.stringify(recipe) })
  await space.curbcut(["run", "--out", "first", "--note", "before\u001b[2J the fix", "--report", "csv,junit"])
  Object.assign(routes, { "/": page(`${NO_ALT}<select class="size"></select>`), "/other": { status: 500 } })
  const second = await jsonOf(space, "run", "--out", "second")
  const first = JSON.parse(space.read("first/results.json"))
  site.stop()
  fs.rmSync(space.at("curbcut.yaml"))

  expect(second.history).toMatchObject([{ id: first.run.id, passed: false, views: 2, violations: { critical: 3 } }])
  expect((await jsonOf(space, "runs")).runs.map(({ id }) => id)).toEqual([second.run.id, first.run.id])
  expect((await space.curbcut(["runs"])).stdout).toMatch(/shop +gate failed +2 +3 +0 +0 +0 +before the fix\n$/)

  const again = await space.curbcut(["report", "previous", "--report", "html,csv", "--out", "again"])
  expect(again.code).toBe(0)
  const { file } = first.defects[0].evidence.screenshot
  for (const name of ["report.html", "report.csv", "results.json", file]) {
    expect(space.read(`again/${name}`)).toBe(space.read(`first/${name}`))
  }

  const filtered = await space.curbcut(["report", first.run.id.slice(0, -1), "--page", "/other", "--report", "junit"])
  expect(filtered.stdout).toMatch(/^Filtered report: shop\n {2}It holds 1 of the run's 3 defects: only page \/other\./)
  expect(filtered.stdout).not.toContain("button-name:")
  expect(space.read(`curbcut-report/${first.run.id}-filtered/junit.xml`)).toContain("Filtered report")
  expect((await space.curbcut(["compare", `curbcut-report/${first.run.id}-filtered`])).stderr).toContain("is filtered")
  expect((await space.curbcut(["report", "--passed"])).stdout).toMatch(/passed +document-title/)

  const { introduced, resolved, remaining, notCompared } = await jsonOf(space, "compare")
  expect([introduced, resolved, remaining, notCompared].map(rulesOf)).toEqual([
    ["select-name"],
    ["button-name"],
    ["image-alt"],
    ["label"],
  ])
  space.write("saved.json", `\uFEFF${space.read("first/results.json")}`)
  expect((await space.curbcut(["compare", "saved.json", "second"])).stdout).toMatch(
    /^1 introduced, 1 resolved, 0 changed in impact, 1 remaining, 1 not compared\n/,
  )

  const size = () => fs.statSync(space.at(".curbcut/store.db")).size
  const full = size()
  expect((await jsonOf(space, "runs", "prune", "--older-than", "1h")).runs).toEqual([])
  expect((await jsonOf(space, "runs", "prune", "--keep", "0", "--dry-run")).runs).toHaveLength(2)
  expect((await space.curbcut(["runs", "prune", "--keep", "1"])).stdout).toContain("Deleted 1 run.")
  expect((await jsonOf(space, "runs")).runs.map(({ id }) => id)).toEqual([second.run.id])
  await space.curbcut(["runs", "prune", "--keep", "0"])
  expect(size()).toBeLessThan(full)
})

test("a live run is never pruned, and once killed it resumes with its note and its reports", async () => {
  const routes = { "/": page(), "/slow": () => null }
  const site = await serve(routes)
  const recipe = { version: 1, site: site.origin, steps: [{ pages: ["/slow"] }, "axe"] }
  const space = workspace({ "curbcut.yaml": JSON.stringify(recipe) })
  const { child, done } = space.start(["run", "--note", "nightly", "--report", "csv"])
  await vi.waitUntil(() => site.loads("/slow").length > 0, 30_000)

  expect((await jsonOf(space, "runs", "prune", "--keep", "0")).runs).toEqual([])
  expect((await jsonOf(space, "runs")).runs).toMatchObject([{ status: "running", note: "nightly" }])
  child.kill("SIGKILL")
  await done
  const [run] = (await jsonOf(space, "runs")).runs
  expect(run.status).toBe("unfinished")
  expect((await space.curbcut(["report", run.id])).stderr).toContain("curbcut resume")

  routes["/slow"] = page()
  expect((await jsonOf(space, "resume")).run.note).toBe("nightly")
  expect(space.exists("curbcut-report/report.csv")).toBe(true)
})

test("results give paths from the repository's root, and none of the machine", async () => {
  const space = workspace({
    ".git": "gitdir: elsewhere",
    "web/dist/a page.html": page(),
    "audit/a11y.yaml": "version: 1\nsite: ../web/dist/a page.html\nsteps: [axe]",
  })
  const results = await jsonOf(space, "run", "audit/a11y.yaml")
  expect(results.run).toMatchObject({ recipe: "audit/a11y.yaml", folder: "web/dist", site: "web/dist/a page.html" })
  expect(JSON.stringify(results)).not.toContain(space.folder)
})

test.runIf(process.platform === "linux")("--show hands the HTML report to the system's opener", async () => {
  const space = workspace({ "a.html": page(), "bin/xdg-open": '#!/bin/sh\nprintf %s "$1" > opened' })
  fs.chmodSync(space.at("bin/xdg-open"), 0o755)
  const { code } = await space.curbcut(["scan", "a.html", "--show"], { PATH: `${space.at("bin")}:${process.env.PATH}` })
  expect(code).toBe(0)
  await expect.poll(() => space.read("opened")).toBe(space.at("curbcut-report/report.html"))
})

test.each([
  [["runs"], 0, "has no stored run"],
  [["runs", "prune", "--keep", "3"], 0, "none was deleted"],
  [["runs", "prune"], 1, "Give a bound"],
  [["runs", "prune", "--older-than", "30"], 1, "such as 12h, 30d or 8w"],
  [["report"], 1, "no finished run"],
  [["report", "--impact", "severe"], 1, 'no impact "severe"'],
  [["compare"], 1, "no finished run"],
  [["compare", "missing.json"], 1, "missing.json cannot be read"],
  [["compare", "other.json"], 1, "other.json is not in the results' format"],
  [["scan", "a.html", "--report", "sarfi"], 1, 'Did you mean "sarif"?'],
])("%j makes no store, and says why it has nothing", async (args, code, said) => {
  const space = workspace({ "other.json": "{}", "a.html": page() })
  const run = await space.curbcut(args)
  expect(run.stdout + run.stderr).toContain(said)
  expect(run.code).toBe(code)
  expect(space.exists(".curbcut")).toBe(false)
})
