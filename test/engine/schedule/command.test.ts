import { expect, onTestFinished, test, vi } from "vitest"
import { startPostgres } from "../../postgres.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const until = (condition) => vi.waitUntil(condition, { timeout: 90_000 })
const recipe = (site, schedule) => JSON.stringify({ version: 1, site, schedule, steps: [{ pages: ["/held"] }, "axe"] })

test("--next shows the times of the sound recipes, and the problems of the others", async () => {
  const space = workspace({
    "a.yaml": recipe("https://shop.test", { cron: "30 2 * * *", timeZone: "Asia/Tokyo" }),
    "b.yaml": "",
  })
  const { code, stdout, stderr } = await space.curbcut(["schedule", "a.yaml", "b.yaml", "--next"])
  expect(code).toBe(1)
  expect(stdout.match(/ 02:30:00 GMT\+9/g)).toHaveLength(3)
  expect(stderr).toContain("b.yaml")
  expect(space.exists(".curbcut")).toBe(false)
})

async function database() {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.stop())
  return { CURBCUT_STORE: await postgres.database() }
}

test.for(["SQLite", "PostgreSQL"])(
  "on %s, a second scheduler waits for the first, and resumes its run",
  async (store) => {
    const env = store === "SQLite" ? {} : await database()
    let isHeld = true
    const site = await serve({ "/held": () => (isHeld ? null : page()) })
    const space = workspace({ "curbcut.yaml": recipe(site.origin, "* * * * * *") })
    const first = space.start(["schedule", ...(env.CURBCUT_STORE ? ["--store", env.CURBCUT_STORE] : [])])
    await until(() => site.loads("/held").length > 0)
    // So that no further run falls due.
    space.write("curbcut.yaml", recipe(site.origin, "0 0 29 2 *"))

    const second = space.start(["schedule"], env)
    let log = ""
    for (const stream of [second.child.stdout, second.child.stderr]) stream.on("data", (text) => (log += text))
    // On a database it waits for a lock, and has nothing to say.
    await until(() => log.includes(store === "SQLite" ? `waits for the run of process ${first.child.pid}` : "NEXT"))
    isHeld = false
    first.child.kill("SIGTERM")
    expect(await first.done).toMatchObject({ code: 143, stderr: expect.stringContaining("resumed at the next start") })

    await until(() => log.includes("The next run is at"))
    second.child.kill("SIGINT")
    expect(await second.done).toMatchObject({
      code: 130,
      stderr: expect.stringMatching(/Resuming the run[^]*The run passed/),
    })
    const { runs } = JSON.parse((await space.curbcut(["runs", "--json"], env)).stdout)
    expect(runs).toMatchObject([{ status: "complete", note: expect.stringContaining("scheduled for") }])
    expect(space.exists("curbcut-report/scheduled/curbcut/report.html")).toBe(true)
  },
)
