import { execFileSync } from "node:child_process"
import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const PAGES = "abcdefghijklmnopqrst".split("").map((letter) => `/${letter}ow`)

/** A crawl whose site calls `onLoad` with the count of page loads so far. */
async function crawl(onLoad) {
  let loads = 0
  const site = await serve(async ({ path }) => {
    if (!PAGES.includes(path)) return path === "/" ? page(linksTo(...PAGES)) : undefined
    await onLoad(++loads, run.child)
    return page(NAMELESS)
  })
  const recipe = `version: 1\nsite: ${site.origin}\nlimits: { concurrency: 2 }\nsteps: [crawl, axe]\n`
  const folder = workspace({ "curbcut.yaml": recipe, "out/results.json": '{ "status": "complete" }' })
  const run = folder.start(["run", "--out", "out"])
  const results = () => summarize(JSON.parse(folder.read("out/results.json")))
  return { folder, recipe, run, results, loads: () => loads }
}

test("a killed run resumes, and repeats only what was in flight", async () => {
  const { folder, run, results, loads } = await crawl((count, child) => count === 10 && child.kill("SIGKILL"))
  await run.done
  expect(folder.exists("out/results.json")).toBe(false)
  expect((await folder.curbcut(["resume"])).code).toBe(2)
  expect([results().results.status, results().occurrences().length]).toEqual(["complete", PAGES.length])
  expect(results().results.defects[0].evidence.screenshot.file).toSatisfy((file) => folder.exists(`out/${file}`))
  expect(loads()).toBeLessThanOrEqual(PAGES.length + 2)
  expect((await folder.curbcut(["resume"])).stderr).toContain("no unfinished run")
})

test("a changed recipe is not resumed, and a new comment is no change", async () => {
  const { folder, recipe, run } = await crawl((count, child) => count === 18 && child.kill("SIGKILL"))
  await run.done
  folder.write("curbcut.yaml", recipe.replace("axe", "axe: { disable: [button-name] }"))
  expect(await folder.curbcut(["resume"])).toMatchObject({ code: 1, stderr: expect.stringContaining("has changed") })
  folder.write("curbcut.yaml", `# The nightly audit\n${recipe}`)
  expect((await folder.curbcut(["resume"])).code).toBe(2)
})

test("a run that is still going is not resumed", async () => {
  let refusal
  const { folder, run } = await crawl(async (count) => count === 1 && (refusal = await folder.curbcut(["resume"])))
  expect((await run.done).code).toBe(2)
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("still going") })
})

test.skipIf(process.platform === "win32")("a browser that is killed is replaced, and no page is lost", async () => {
  const killBrowser = ({ pid }) =>
    process.kill(parseInt(execFileSync("pgrep", ["-P", String(pid)], { encoding: "utf8" })), "SIGKILL")
  const { run, results } = await crawl((count, child) => count === 6 && killBrowser(child))
  expect((await run.done).code).toBe(2)
  expect([results().results.status, results().occurrences().length]).toEqual(["complete", PAGES.length])
})
