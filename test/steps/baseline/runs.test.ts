import { expect, test, vi } from "vitest"
import { linksTo, NAMELESS, page, serve } from "../../sites.ts"
import { project } from "./changes.ts"

const AXE = { axe: { rules: ["button-name", "image-alt"] } }
const BASELINE = { baseline: "known.json" }
const PICTURE = '<img class="photo" src="/a.png" width="40" height="40">'
const named = (...pages) => [{ pages }, AXE, BASELINE]
const crawled = (crawl = {}) => [{ crawl }, AXE, BASELINE]
const rulesOf = (list) => list.map(({ rule }) => rule)

test("the file is the same on another port and with more rows, and names neither host nor time", async () => {
  const { run, read, exists } = project()
  const siteWith = (rows) => serve({ "/": page(`<ul>${`<li>${NAMELESS}</li>`.repeat(rows)}</ul>${PICTURE}`) })
  expect((await run(await siteWith(2), named("/"), "--update-baseline")).code).toBe(0)
  const first = read("known.json")
  expect(first).toContain('\n        { "page": "/", "device": "desktop", "elements": 2 }\n')
  expect(first).not.toMatch(/127\.0|\d{4}-\d\d-/)
  const again = await run(await siteWith(5), named("/"), "--update-baseline")
  expect(again.results.notices).toContainEqual({ step: "baseline", message: "known.json needs no change." })
  expect(exists("known.json") && read("known.json")).toBe(first)
})

test("an update keeps what it could not check, and a prune removes only what is fixed", async () => {
  const { run, entries } = project()
  const steps = named("/", "/down")
  await run(await serve({ "/": page(NAMELESS), "/down": page(PICTURE) }), steps, "--update-baseline")
  const later = await serve({ "/": page(NAMELESS.replace("nameless", "other")), "/down": { status: 500 } })

  const pruning = await run(later, steps, "--prune-baseline")
  expect(pruning.code).toBe(2)
  expect(pruning.results.gate.verdicts[0].reason).toBe("1 new violation is serious or worse: button-name.")
  expect(rulesOf(pruning.results.baseline.fixed)).toEqual(["button-name"])
  expect(pruning.results.baseline.notChecked[0].reason).toBe("It could not be looked for: /down (desktop) failed.")
  expect(rulesOf(entries())).toEqual(["image-alt"])

  expect((await run(later, steps, "--update-baseline")).code).toBe(3)
  expect(entries().map(({ component }) => component)).toEqual(["button.other", "img.photo"])
})

test("a defect whose rule was not run is not fixed, and the results say which rules ran", async () => {
  const { run } = project()
  const site = await serve({ "/": page(PICTURE) })
  const first = await run(site, named("/"), "--update-baseline")
  expect(first.results.rules.map(({ rule, applied }) => [rule, applied])).toEqual([
    ["button-name", 0],
    ["image-alt", 1],
  ])
  const { results } = await run(site, [{ axe: { rules: ["button-name"] } }, BASELINE])
  expect(results.baseline.fixed).toEqual([])
  expect(results.baseline.notChecked[0].reason).toContain("the rule image-alt of axe was not run")
})

test("a defect whose page is dead or unlinked fails nothing and is dropped; one on an excluded page is kept", async () => {
  const { run, entries } = project()
  const faulty = (name) => page(NAMELESS.replace("nameless", name))
  const routes = { "/dead": faulty("dead"), "/orphan": faulty("orphan"), "/admin/deep": faulty("deep") }
  const before = { ...routes, "/": page(linksTo("/dead", "/orphan", "/admin")), "/admin": page(linksTo("/admin/deep")) }
  await run(await serve(before), crawled(), "--update-baseline")

  const site = await serve({ ...before, "/": page(linksTo("/dead", "/admin")), "/dead": { status: 410 } })
  const { code, results } = await run(site, crawled({ exclude: ["/admin/**"] }), "--update-baseline")
  expect([code, results.baseline.fixed.length, results.baseline.notChecked.length]).toEqual([0, 0, 3])
  expect(entries().map(({ component }) => component)).toEqual(["button.deep"])
})

test("a capped crawl chooses as it would alone, and revisits just enough pages", async () => {
  const { run } = project()
  const old = ["/x/y/one", "/x/y/two", "/x/y/three"]
  const siteWith = (body, links) =>
    serve(({ path }) =>
      page(path === "/" ? linksTo(...links) : old.includes(path) ? body : path === "/a" ? PICTURE : ""),
    )
  const steps = crawled({ maxPages: 4 })
  await run(await siteWith(NAMELESS, old), steps, "--update-baseline")

  const grown = await siteWith(NAMELESS + linksTo("/behind"), ["/a", "/b", "/c"].concat(old))
  const chosen = (await run(grown, steps.slice(0, 2))).paths()
  expect(chosen).toEqual(["/", "/a", "/b", "/c"])
  const still = await run(grown, steps)
  expect(still.paths()).toEqual([...chosen, "/x/y/one"])
  expect(still.view("/behind")).toBeUndefined()
  expect(still.results.defects.map(({ rule, baseline }) => `${rule} ${baseline}`).sort()).toEqual([
    "button-name known",
    "image-alt new",
  ])

  const mended = await run(await siteWith("", ["/a", "/b", "/c", "/d"]), steps)
  expect(mended.paths()).toEqual([...chosen, ...old.toSorted()])
  expect(rulesOf(mended.results.baseline.fixed)).toEqual(["button-name"])
})

test.each([
  ["missing", undefined, [], /no baseline known\.json.*--update-baseline/],
  ["missing, to be pruned", undefined, ["--prune-baseline"], /no baseline/],
  [
    "in conflict",
    '{\r\n<<<<<<< HEAD\r\n"format": 1',
    ["--update-baseline"],
    /known\.json has a merge conflict marker on line 2/,
  ],
  ["cut short", '{ "format": 1, "defects": [', ["--update-baseline"], /known\.json is damaged/],
  ["some other JSON", '{ "name": "shop" }', ["--update-baseline"], /known\.json is damaged/],
  ["UTF-16", Buffer.from('\ufeff{ "format": 1, "defects": [] }', "utf16le"), [], /UTF-16/],
  ["newer", '{ "format": 2 }', [], /Upgrade Curbcut/],
])("a baseline that is %s ends the run before any request, and is left alone", async (_, content, flags, message) => {
  const { run, read, exists } = project(content === undefined ? {} : { "known.json": content })
  const site = await serve({ "/": page() })
  const { code, stderr } = await run(site, named("/"), ...flags)
  expect([code, site.requests.length]).toEqual([1, 0])
  expect(stderr).toMatch(message)
  expect(exists("known.json") ? read("known.json") : undefined).toBe(content?.toString())
})

test("the flags need a baseline step, and exclude each other", async () => {
  const { run } = project()
  const site = await serve({ "/": page() })
  expect((await run(site, [AXE], "--update-baseline")).stderr).toMatch(/needs a baseline/)
  expect((await run(site, named("/"), "--update-baseline", "--prune-baseline")).stderr).toMatch(/not both/)
})

test("scan keeps a baseline, which may have a BOM and CRLF", async () => {
  const { curbcut, read, write } = project({ "site/index.html": page(NAMELESS) })
  expect((await curbcut(["scan", "site", "--update-baseline"])).code).toBe(0)
  write("known.json", `\ufeff${read("curbcut-baseline.json").replaceAll("\n", "\r\n")}`)
  expect((await curbcut(["scan", "site", "--baseline", "known.json"])).code).toBe(0)
})

test("an update that is killed writes the baseline when it is resumed", async () => {
  const { start, curbcut, write, exists, entries } = project()
  let isHanging = true
  const site = await serve({ "/": page(NAMELESS), "/slow": () => (isHanging ? null : page(PICTURE)) })
  write("recipe.yaml", JSON.stringify({ version: 1, name: "test", site: site.origin, steps: named("/", "/slow") }))
  const { child, done } = start(["run", "recipe.yaml", "--update-baseline"])
  await vi.waitUntil(() => site.loads("/slow").length > 0, { timeout: 60_000 })
  child.kill("SIGKILL")
  await done
  expect(exists("known.json")).toBe(false)
  isHanging = false
  expect((await curbcut(["resume"])).code).toBe(0)
  expect(rulesOf(entries())).toEqual(["button-name", "image-alt"])
})
