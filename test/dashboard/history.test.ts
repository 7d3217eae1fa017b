import { expect, test } from "vitest"
import { usePostgres } from "../engine/worker/fleet.ts"
import { NAMELESS, page, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"
import { startDashboard } from "./dashboard.ts"

const postgres = usePostgres()

test("a page that cannot be loaded is no pass, and its form can be filled in again", async () => {
  const site = await serve({})
  const { ask, audit } = await startDashboard(workspace())
  const run = await audit(`${site.origin}/typo`, { devices: "iphone" })
  const { body } = await ask(run)
  expect(body).toContain("<title>Incomplete: ")
  expect(body).toContain("The server answered 404")
  const [, again] = /href="([^"]+)">Change the address/.exec(body)
  const form = (await ask(again)).body
  expect(form).toContain(`value="${site.origin}/typo"`)
  expect([...form.matchAll(/value="([\w-]+)"[^<>]* checked>/g)].map(([, value]) => value)).toEqual(["iphone", "axe"])
  expect((await ask("history")).body).toContain("Nothing was audited")
})

test("a terminal's run is still running, and can be continued here only once it has died", async () => {
  let isStalled = true
  const site = await serve({ "/": () => (isStalled ? null : page(NAMELESS)) })
  const recipe = { version: 1, site: site.origin, limits: { viewTimeout: "10m" }, steps: ["axe"] }
  const space = workspace({ "another.yaml": JSON.stringify(recipe), "curbcut.yaml": JSON.stringify(recipe) })
  const terminal = space.start(["run"])
  const { ask, begin, endOf } = await startDashboard(space)
  await expect.poll(async () => (await ask("")).body, { timeout: 60_000 }).toContain("No result yet")
  const start = (await ask("")).body
  expect(start).toContain('value="curbcut.yaml" selected')
  const [, run] = /href="([^"]+\/runs\/[^"]+)"/.exec(start)

  const { body } = await ask(run)
  expect(body).toContain("<title>Still running: ")
  expect(body).toContain(`href="${run}">Look again`)
  expect(body).not.toContain("<button")
  expect(await begin(`${run}/resume`, {})).toBe(run)

  terminal.child.kill("SIGKILL")
  await terminal.done
  expect((await ask(run)).body).toContain("Continue where it stopped")
  isStalled = false
  expect(await endOf(await begin(`${run}/resume`, {}))).toBe(run)
  expect((await ask(run)).body).toContain("<title>Gate failed: ")
})

test("on PostgreSQL, another folder's run can be read but not started", async () => {
  const site = await serve({ "/": page(NAMELESS) })
  const flags = ["--store", await postgres.database()]
  const own = await startDashboard(workspace(), flags)
  const run = (await own.audit(site.origin)).replace(`/${own.token}/`, "")
  expect((await own.ask(run)).body).toContain("Audit again")

  const other = await startDashboard(workspace(), flags)
  expect((await other.ask(`${run}/report`)).body).toContain("button-name")
  expect((await other.ask(run)).body).not.toContain("Audit again")
  expect((await other.ask(`${run}/again`, { form: {} })).status).toBe(404)
})
