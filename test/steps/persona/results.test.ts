import path from "node:path"
import { expect, test } from "vitest"
import { silence } from "../../model-servers.ts"
import { linksTo, NAMELESS, page, serve } from "../../sites.ts"
import { persona, PICTURED, withModels } from "./audit.ts"
import { BOAST, BUYING, click, following, press } from "./models.ts"

const SHOP = path.resolve(import.meta.dirname, "../../../recipes/demo/shop")

test("what only a persona meets is reported, and neither gates, enters the baseline nor fixes a known defect", async () => {
  let home = page(linksTo("/deep") + '<img src="/a.png">')
  const site = await serve({
    "/": () => home,
    "/deep": page(NAMELESS + '<img src="/a.png">', '<link rel="stylesheet" href="/lost.css">'),
    "/lost.css": { status: 500 },
  })
  const remark = "<b>SKU</b> is jargon."
  const wanderer = following((call) => ({ ...click("link")(call), observation: remark }))
  const { audit, read, curbcut } = await withModels({ wanderer })
  const wander = persona("wanderer", { success: { url: "/deep" } })
  const flow = { flow: { name: "wanderer", do: [{ goto: "/" }, { goto: "/#end" }], success: { text: "Test" } } }
  const report = { report: ["html", "markdown", "summary", "sarif", "junit", "csv"] }

  const first = await audit(site, ["axe", wander, { baseline: "known.json" }, report], { args: ["--update-baseline"] })
  const defect = (rule) => first.results.defects.find((each) => each.rule === rule)
  expect([first.code, first.results.status]).toEqual([0, "complete"])
  expect(first.results.views.find(({ state }) => state === "wanderer: step 1").status).toBe("partial")
  expect(defect("button-name")).toMatchObject({ unscripted: true })
  expect(defect("button-name").baseline).toBeUndefined()
  expect(defect("image-alt")).toMatchObject({ baseline: "known" })
  expect(read("known.json")).not.toMatch(/button-name|wanderer/)
  expect(first.journey("wanderer").observations).toEqual([{ text: remark, move: 0 }])

  expect(first.stdout).toMatch(/only a persona met[^]*button-name[^]*opinion +<b>SKU/)
  expect(read("out/report.html")).toMatch(/Met by a persona alone[^]*Click the link[^]*Observations[^]*&lt;b&gt;SKU/)
  for (const file of ["report.md", "summary.md", "report.csv"]) expect(read(`out/${file}`)).toContain("is jargon")
  expect(read("out/report.sarif")).not.toContain("button-name")
  expect(read("out/junit.xml")).toContain('failures="0" errors="0"')

  // A flow of the same name has a stage of the same name, which the persona's view must not stand in for.
  await audit(site, ["axe", flow, { baseline: "known.json" }], { args: ["--update-baseline"] })
  home = page(linksTo("/deep"))
  const later = await audit(site, ["axe", wander, { baseline: "known.json" }])
  expect(later.code).toBe(0)
  expect(later.results.baseline.fixed).toEqual([])
  expect(JSON.parse((await curbcut(["compare", "--json"])).stdout).introduced).toEqual([])
})

test("a journey through the demo shop, on a phone, is saved as a flow that replays with no model", async () => {
  const { audit, curbcut, server, read, write } = await withModels({ qwen3: following(...BUYING) })
  write("personas/buyer.yaml", "version: 1\ngoal: Buy boots\nwrites: true\nsuccess: { url: /thanks }\ndevice: iphone\n")
  const { journey, results } = await audit(SHOP, [{ persona: { name: "buyer", model: "ollama/qwen3" } }], PICTURED)
  expect(journey("buyer")).toMatchObject({ outcome: "achieved", device: "iphone", usage: { calls: 10 } })
  expect(journey("buyer").moves.filter(({ screenshot }) => screenshot)).toHaveLength(11)
  expect(results.devices.map(({ name }) => name)).toEqual(["desktop", "iphone"])

  expect((await curbcut(["personas", "save", "buyer"])).stdout).toContain("flows/buyer.yaml")
  expect((await curbcut(["personas", "save", "buyer"])).stderr).toContain("is there already")
  const replay = await curbcut(["run", "flows/buyer.yaml", "--out", "again"])
  expect(replay.stderr).not.toContain("buyer.yaml:")
  expect(JSON.parse(read("again/results.json")).journeys).toMatchObject([
    { name: "buyer", step: "flow", device: "iphone", outcome: "achieved" },
  ])
  expect(server.calls).toHaveLength(10)
})

test("a resumed run does not ask again for a journey that had finished", async () => {
  const site = await serve({ "/": page() })
  const asked = Promise.withResolvers()
  let isDown = true
  const second = () => (isDown ? (asked.resolve(), silence()) : BOAST)
  const { write, start, curbcut, server, callsOf, read } = await withModels({ first: following(press("Tab")), second })
  write("recipe.yaml", JSON.stringify({ version: 1, site: site.origin, steps: [persona("first"), persona("second")] }))
  const { child, done } = start(["run", "recipe.yaml", "--out", "out"], server.env)
  await asked.promise
  child.kill("SIGKILL")
  await done
  isDown = false
  expect((await curbcut(["resume"])).code).toBe(0)
  expect(callsOf("first")).toHaveLength(2)
  expect(JSON.parse(read("out/results.json")).journeys.map(({ moves }) => moves.length)).toEqual([3, 2])
})
