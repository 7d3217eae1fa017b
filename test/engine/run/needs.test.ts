import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Effect from "effect/Effect"
import { expect, it, onTestFinished } from "vitest"
import which from "which"
import { findBrowser } from "../../../engine/browser/find.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

/** A folder with a check named `mine`, whose `note` adds a line to the file `log`. */
const withCheck = (members) =>
  workspace({
    "mine.mjs": `import fs from "node:fs"
      import { setTimeout as sleep } from "node:timers/promises"
      const note = (line) => fs.appendFileSync("log", line + "\\n")
      export default { apiVersion: 1, steps: [{ name: "mine", kind: "check", version: 1, description: "Mine.", ${members} }] }`,
  })
const plugins = ["./mine.mjs"]
const logOf = (folder) => folder.read("log").trim().split("\n")

function start(folder, site, env = {}) {
  folder.write("recipe.yaml", JSON.stringify({ version: 1, name: "test", site: site.origin, plugins, steps: ["mine"] }))
  return folder.start(["run", "recipe.yaml"], env)
}

it("sets a check up once, gives it the machine and more time, and cleans up last first", async () => {
  const folder = withCheck(`
    needs: () => ({ isAlone: true, extraTime: 60_000 }),
    setUp(_, { defer }) {
      note("set up")
      defer(() => note("first deferred"))
      defer(() => { throw new Error("No matter.") })
      defer(async () => note("last deferred"))
    },
    async run(_, { view }) {
      note("in")
      await sleep(view.url.endsWith("/a") ? 5500 : 500)
      note("out")
      return { findings: [] }
    }`)
  const limits = { concurrency: 2, viewTimeout: "5s" }
  const { code } = await folder.audit(await serve(() => page()), [{ pages: ["/a", "/b"] }, "mine"], { plugins, limits })
  expect([code, logOf(folder)]).toEqual([0, ["set up", "in", "out", "in", "out", "last deferred", "first deferred"]])
})

it("ends with a check's own sentence if it cannot be set up, and undoes what it did", async () => {
  const folder = withCheck(`
    setUp(_, { defer }) { defer(() => note("cleaned")); throw new Error("Plug the display in.") },
    run() { note("ran") }`)
  const { code, stderr } = await start(folder, await serve(() => page())).done
  expect([code, stderr, logOf(folder)]).toEqual([1, expect.stringContaining("Plug the display in."), ["cleaned"]])
})

it("cleans up on Ctrl-C", async () => {
  const folder = withCheck(`
    setUp: (_, { defer }) => defer(() => sleep(100).then(() => note("cleaned"))),
    run: () => new Promise(() => note("running"))`)
  const { child, done } = start(folder, await serve(() => page()))
  await expect.poll(() => folder.exists("log"), { timeout: 60_000 }).toBe(true)
  child.kill("SIGINT")
  expect([(await done).code, logOf(folder)]).toEqual([130, ["running", "cleaned"]])
})

it("keeps a second transcript beside the first", async () => {
  const folder = withCheck(`run: () => ({ findings: [], transcript: ["Mine"] })`)
  const { view } = await folder.audit(await serve(() => page()), ["screen-reader", "mine"], { plugins })
  expect(view()).toMatchObject({ transcript: expect.arrayContaining(["main"]), otherTranscripts: { mine: ["Mine"] } })
})

const hasWindows = await Effect.runPromise(Effect.isSuccess(findBrowser({ headed: true })))

it.runIf(hasWindows && which.sync("Xvfb", { nothrow: true }))(
  "opens a window on the display that a check gives",
  async () => {
    const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] })
    onTestFinished(() => void server.kill())
    const [number] = await once(server.stdout, "data")
    const folder = withCheck(`
    needs: () => ({ window: true }),
    setUp: () => ({ env: { DISPLAY: ":${String(number).trim()}" } }),
    run: async (_, { page }) => (note(await page.evaluate(() => navigator.userAgent)), { findings: [] })`)
    const { code } = await start(folder, await serve(() => page()), { DISPLAY: "" }).done
    expect([code, logOf(folder)]).toEqual([0, [expect.stringContaining(" Chrome/")]])
  },
)
