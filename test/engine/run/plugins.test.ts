import { expect, test } from "vitest"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const step = (name, kind, rest) =>
  `{ name: "${name}", kind: "${kind}", version: 1, description: "For a test.", ${rest} }`
const plugin = (steps, rest = "") => ({
  "plugin.mjs": `export default { apiVersion: 1, steps: [${steps.join()}], ${rest} }`,
})
const plugins = ["./plugin.mjs"]

test("a plugin adds a step of each kind, an action and a reporter", async () => {
  const site = await serve(({ headers }) =>
    headers["x-key"] === "open" ? page('<p class="logo">Old</p>') : { status: 401 },
  )
  const folder = workspace(
    plugin(
      [
        step("key", "access", `run: () => ({ headers: { "X-Key": "open" } })`),
        step(
          "list",
          "source",
          `run: async (_, { fetch }) => ({ pages: [{ url: "/" + (await fetch("/api")).status }] })`,
        ),
        step(
          "tv",
          "variant",
          `run: () => ({ devices: [{ name: "tv", viewport: { width: 1920, height: 1080 } }], states: [{ name: "renamed", reach: ({ perform }) => perform([{ rename: {} }]) }] })`,
        ),
        step(
          "logo",
          "check",
          `run: async (_, { page }) => ({ findings: [{ rule: "logo", impact: "minor", message: await page.title(), selector: ".logo" }] })`,
        ),
        step(
          "tour",
          "journey",
          `async run(_, { page, site, check }) { await page.goto(site.href); await check("home"); return { outcome: "achieved" } }`,
        ),
        step(
          "strict",
          "judge",
          `run: (_, { results }) => ({ verdict: { passed: results.defects.length === 0, reason: "None is allowed." } })`,
        ),
        step("count", "output", `run: (_, { results, write }) => write("count.txt", String(results.views.length))`),
      ],
      `actions: [{ name: "rename", description: "Renames.", run: (_, { page }) => page.evaluate(() => { document.title = "Renamed" }) }],
       reporters: [{ name: "rules", description: "Rules.", file: "rules.txt", render: ({ defects }) => defects.map(({ rule }) => rule).join() }]`,
    ),
  )
  const run = await folder.audit(
    site,
    ["key", "list", "tv", "logo", "tour", "strict", "count", { report: ["rules"] }],
    { plugins },
  )
  expect([run.code, run.results.status]).toEqual([2, "complete"])
  expect(run.results.views.map(({ url, device, state }) => `${new URL(url).pathname} ${device} ${state}`)).toEqual([
    "/ tv tour: home",
    "/200 tv loaded",
    "/200 tv renamed",
  ])
  expect(run.occurrences("logo").map(({ message }) => message)).toEqual(["Test", "Test", "Renamed"])
  expect([folder.read("out/count.txt"), folder.read("out/rules.txt")]).toEqual(["3", "logo"])
})

test("a check that goes wrong spoils its own view, by name, and the other checks still run there", async () => {
  const ways = {
    "/throws": `await page.evaluate(() => document.body.replaceChildren()); throw new Error("no logo")`,
    "/hangs": `await new Promise(() => {})`,
    "/spins": `await page.evaluate(() => { for (;;); })`,
    "/strays": `setTimeout(() => { throw new Error("from a timer") }); await new Promise(() => {})`,
    "/closes": `await page.close(); throw new Error("closed it")`,
    "/silent": `return`,
    "/misspells": `return { findings: [{ rule: "x", impact: "severe", message: "x" }] }`,
  }
  const branches = Object.entries(ways).map(([path, code]) => `if (view.url.endsWith("${path}")) { ${code} }`)
  const folder = workspace(
    plugin([
      step("brand", "check", `async run(_, { page, view }) { ${branches.join("\n")}; return { findings: [] } }`),
    ]),
  )
  const site = await serve(() => page(NAMELESS))
  const pages = ["/fine", ...Object.keys(ways)]
  const run = await folder.audit(site, [{ pages }, "brand", "axe"], { plugins, limits: { viewTimeout: "8s" } })
  expect([run.paths(), run.paths("partial")]).toEqual([["/fine"], Object.keys(ways).sort()])
  for (const path of Object.keys(ways)) expect(run.view(path).reason).toContain('"brand"')
  expect(run.view("/strays").reason).toContain("from a timer")
  expect(run.occurrences()).toHaveLength(pages.length)
})

test("a check that disturbs the page runs last, and the next one gets a clean start", async () => {
  const stain = `async run(_, { page }) {
    const wasStained = await page.evaluate(() => { const was = localStorage.stain; localStorage.stain = 1; document.body.replaceChildren(); return was })
    return { findings: wasStained ? [{ rule: "stained", impact: "minor", message: "Stained" }] : [] }
  }`
  const folder = workspace(plugin(["first", "second"].map((name) => step(name, "check", `disturbs: true, ${stain}`))))
  const site = await serve({ "/": page(NAMELESS) })
  const { results } = await folder.audit(site, ["first", "second", "axe"], { plugins })
  expect([results.status, results.defects.map(({ rule }) => rule), site.loads("/").length]).toEqual([
    "complete",
    ["button-name"],
    2,
  ])
})

test("a broken step of another kind makes the run incomplete, and the rest is still audited", async () => {
  const kinds = ["source", "variant", "judge", "output"]
  const folder = workspace(
    plugin(kinds.map((kind) => step(`bad-${kind}`, kind, `run() { throw new Error("broken") }`))),
  )
  const site = await serve({ "/": page() })
  const run = await folder.audit(
    site,
    ["bad-source", { pages: ["/"] }, "bad-variant", "axe", "bad-judge", "bad-output"],
    { plugins },
  )
  expect([run.code, run.paths()]).toEqual([3, ["/"]])
  expect(run.results.gaps.map(({ step }) => step)).toEqual(kinds.map((kind) => `bad-${kind}`))
})

test("a check in an endless loop of its own is stopped", async () => {
  const folder = workspace(
    plugin([
      step("brand", "check", `async run(_, { view }) { while (view.url.endsWith("/a")); return { findings: [] } }`),
    ]),
  )
  const limits = { viewTimeout: "4s", concurrency: 1 }
  const run = await folder.audit(await serve(() => page()), [{ pages: ["/a", "/b"] }, "brand"], { plugins, limits })
  expect([run.paths("partial"), run.paths()]).toEqual([["/a"], ["/b"]])
})
