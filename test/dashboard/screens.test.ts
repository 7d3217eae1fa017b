import { expect, test } from "vitest"
import { CHECKS } from "../../dashboard/choices.ts"
import { NAMELESS, page, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"
import { quick, startDashboard } from "./dashboard.ts"

const DEVICES = ["desktop", { name: "narrow and dark", viewport: { width: 320, height: 640 }, colorScheme: "dark" }]
const click = (role, name) => ({ click: { role, name } })

test("every screen is clean under all of Curbcut's checks, light and wide, and dark and narrow", async () => {
  let body = NAMELESS + '<p style="color:#ccc">Pale</p>'
  const site = await serve({ "/": () => page(body), "/gone": { status: 500 }, "/slow": () => null })
  const slow = JSON.stringify({
    version: 1,
    site: `${site.origin}/slow`,
    limits: { viewTimeout: "10m" },
    steps: ["axe"],
  })
  const space = workspace({
    "broken.yaml": "version: 1\nsite: .\nsteps: [axee]\n",
    "slow.yaml": slow,
    "taken.yaml": "",
  })
  const [empty, used] = await Promise.all([startDashboard(workspace()), startDashboard(space)])

  const failed = await used.audit(site.origin, { note: "Before the redesign" })
  body = NAMELESS + '<input type="text">'
  const changed = await used.audit(site.origin)
  body = ""
  const passed = await used.audit(site.origin)
  const unreachable = await used.audit(`${site.origin}/gone`)
  const broken = await used.endOf(await used.begin("recipes", { recipe: "broken.yaml" }))
  const stopping = await used.begin("", quick(`${site.origin}/slow`))
  await expect.poll(() => site.loads("/slow").length, { timeout: 60_000 }).toBe(1)
  const cancelled = await used.endOf(await used.begin(`${stopping}/cancel`, {}))
  const running = await used.begin("recipes", { recipe: "slow.yaml" })
  await used.begin("", quick(site.origin))

  const idOf = (path) => path.split("/").at(-1)
  const comparison = `compare?before=${idOf(failed)}&after=${idOf(changed)}`
  const at = (dashboard, ...paths) => paths.map((path) => new URL(path, dashboard.address).href)
  // A page with an error status is not audited, so these two are served again without one.
  const copies = await serve({ "/refused": (await used.ask("/")).body, "/missing": (await used.ask("nothing")).body })
  const pages = [
    `${copies.origin}/refused`,
    `${copies.origin}/missing`,
    ...at(used, `${failed}/report`),
    ...at(empty, "", "history", "compare"),
    ...at(used, "?saved=slow.yaml", running, failed, passed, unreachable, broken, cancelled, `${failed}/recipe`),
    ...at(used, "history", `site?name=127.0.0.1%3A${site.port}`, comparison),
  ]
  const state = (name, [address], ...actions) => ({ state: { name, pages: [address], do: actions } })
  const states = [
    state("faults", at(empty, ""), click("checkbox", "Follow links"), click("button", "Start the audit")),
    state(
      "taken",
      at(used, `${failed}/recipe`),
      { type: { label: "File name", text: "taken" } },
      click("button", "Save the recipe"),
    ),
    state("open", at(used, comparison), { click: "#resolved summary" }),
  ]
  const steps = [{ pages }, { device: DEVICES }, ...states, ...CHECKS.map(({ value }) => value)]
  const { results, code } = await workspace().audit(used.address, steps, {
    allow: [empty.origin, copies.origin],
    limits: { viewTimeout: "3m" },
  })

  const troubled = results.views.filter(({ status }) => status !== "audited")
  expect.soft(troubled.map(({ url, state, reason }) => `${url} ${state}: ${reason}`)).toEqual([])
  expect.soft(results.views).toHaveLength(DEVICES.length * (pages.length + states.length))
  const titles = new Map(results.views.map(({ id, title, device, state }) => [id, `${title}, ${device}, ${state}`]))
  const found = results.defects.map(({ kind, rule, occurrences: [first] }) =>
    [kind, rule, titles.get(first.view), first.selector, first.message].join(" | "),
  )
  expect(found).toEqual([])
  expect(code).toBe(0)
}, 400_000)
