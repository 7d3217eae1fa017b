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
