import { setTimeout as sleep } from "node:timers/promises"
import * as fc from "fast-check"
import { expect, test, vi } from "vitest"
import { page, serve } from "../sites.ts"
import { AXE, isLinux, PAGES, project, RUN, verdictOf, wood } from "./runs.ts"

const STEPS = ["crawl", AXE, { report: ["html", "junit"] }]
const SEED = Number(process.env.FAULT_SEED ?? 1)

const killingOn = (folder, suffix) => ({
  NODE_OPTIONS: `--import=${new URL("kill-on-file.mjs", import.meta.url).href}`,
  KILL_FOLDER: folder,
  KILL_SUFFIX: suffix,
})

test("a run killed at its start, at seeded moments and among its reports ends as an unbroken one", async () => {
  let onLoad = async () => {}
  const site = await wood((request) => onLoad(request))
  const unbroken = project(site, STEPS)
  expect((await unbroken.curbcut()).code).toBe(2)

  const broken = project(site, STEPS)
  broken.write(".curbcut/.gitignore", "*\n")
  async function expectKilled({ done }) {
    expect(await done).toMatchObject({ code: null })
    expect(broken.exists("out/results.json")).toBe(false)
  }

  await expectKilled(broken.start(RUN, killingOn(".curbcut", "store.db")))
  expect(await broken.curbcut(["resume"])).toMatchObject({ code: 1, stderr: expect.stringContaining("no unfinished") })

  // Milliseconds after a page is asked for, which spans its load, its check and its checkpoint.
  const delays = await fc.sample(fc.noBias(fc.nat(500)), { seed: SEED, numRuns: 2 })
  for (const [index, delay] of delays.entries()) {
    const run = broken.start(index === 0 ? RUN : ["resume"])
    onLoad = async ({ path }) => {
      void sleep(delay).then(() => run.child.kill("SIGKILL"))
      // One page is held back, so that the run cannot end before it is killed.
      if (path === PAGES.at(-1)) await run.done
    }
    await expectKilled(run)
  }
  onLoad = async () => {}
  await expectKilled(broken.start(["resume"], killingOn("out", ".tmp")))

  const loads = PAGES.flatMap(site.loads).length
  expect((await broken.curbcut(["resume"])).code).toBe(2)
  expect(PAGES.flatMap(site.loads)).toHaveLength(loads)
  expect(verdictOf(broken.results())).toEqual(verdictOf(unbroken.results()))
  expect([broken.list("out"), broken.list("out/evidence")]).toEqual([
    unbroken.list("out"),
    unbroken.list("out/evidence"),
  ])
  await broken.expectNoProcess()
})

test.runIf(isLinux)("killing Curbcut alone leaves no browser, even one whose page never yields", async () => {
  const site = await serve({ "/": page('<script>navigator.sendBeacon("/spinning"); for (;;);</script>') })
  const folder = project(site, [AXE])
  const { child, done } = folder.start()
  await vi.waitUntil(() => site.requests.some(({ path }) => path === "/spinning"), { timeout: 60_000 })
  expect(folder.processes().length).toBeGreaterThan(2)
  child.kill("SIGKILL")
  await done
  await folder.expectNoProcess()
})

test("a page that runs its renderer out of memory fails alone", async () => {
  const glutton = "<script>for (const kept = []; ; ) kept.push(new Array(1e7).fill(0.5))</script>"
  const site = await serve({ "/glutton": page(glutton), "/modest": page() })
  const folder = project(site, [{ pages: ["/glutton", "/modest"] }, AXE], { concurrency: 1, viewTimeout: "90s" })
  expect((await folder.curbcut()).code).toBe(3)
  expect(folder.results().paths()).toEqual(["/modest"])
  expect(folder.results().view("/glutton")).toMatchObject({ status: "failed", reason: expect.stringMatching(/memory/) })
  await folder.expectNoProcess()
})
