import { expect, test } from "vitest"
import { IMPATIENT } from "../actions/states.ts"
import { NAMELESS, page, redirect, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"

const form = (action, name, more = "") =>
  page(`<form method="post" action="${action}">${more}<button style="height:30px">${name}</button></form>`)
const LOGIN = form("/add", "Sign in", '<input name="user" aria-label="User"><input type="password" aria-label="Key">')

const click = (name) => ({ click: { role: "button", name } })
const STAGES = [
  { name: "basket", do: [click("Add")] },
  { name: "paid", do: [click("Pay")] },
]

async function travel(flow, routes = {}, variants = []) {
  const site = await serve({
    "/": page(),
    "/boots": form("/add", "Add"),
    "/add": redirect("/basket", 303),
    "/basket": form("/pay", "Pay", NAMELESS),
    "/pay": redirect("/thanks?order=7", 303),
    "/thanks": page('<p id="receipt">Order paid</p>'),
    "/login": LOGIN,
    ...routes,
  })
  const folder = workspace()
  const options = { name: "buy", url: "/boots", stages: STAGES, success: { url: "/thanks" }, ...flow }
  const run = await folder.audit(site, [...variants, "axe", { flow: options }], IMPATIENT)
  const [journey] = run.results.journeys
  const views = journey.views.map((id) => run.results.views.find((view) => view.id === id))
  const stages = views.map(({ state, status, url }) => `${state} ${status} ${new URL(url).pathname}`)
  return { ...run, site, folder, journey, views, stages }
}

test("each stage is checked and pictured, and the journey is made once", async () => {
  const success = { url: "/thanks", element: "#receipt", text: "order paid" }
  const run = await travel({ success, devices: ["iphone"] }, {}, [{ device: ["desktop", "iphone"] }])
  expect(run.results.journeys).toMatchObject([{ outcome: "achieved", device: "iphone" }])
  expect(run.stages).toEqual(["buy: start audited /boots", "buy: basket audited /basket", "buy: paid audited /thanks"])
  expect(run.occurrences().map(({ view }) => view)).toEqual([run.views[1].id])
  expect(run.views.every(({ screenshot }) => run.folder.exists(`out/${screenshot}`))).toBe(true)
  expect(run.site.requests.filter(({ path }) => path === "/pay")).toHaveLength(1)
})

test("in a flat list each new address is a stage, and storage comes before the first page", async () => {
  const boots = ({ headers }) => (headers.cookie === "region=eu" ? form("/add", "Add") : { status: 403 })
  const actions = [
    { storage: { cookies: { region: "eu" } } },
    { goto: "/boots" },
    click("Add"),
    click("Pay"),
    { wait: "p" },
  ]
  const { stages } = await travel({ url: undefined, stages: undefined, do: actions }, { "/boots": boots })
  expect(stages).toEqual(["buy: start audited /boots", "buy: page 2 audited /basket", "buy: end audited /thanks"])
})

test("the stages after a failed action fail too", async () => {
  const { code, journey, stages, views } = await travel({}, { "/boots": page("Sold out") })
  expect([code, journey.outcome]).toEqual([3, "blocked"])
  expect(stages).toEqual(["buy: start audited /boots", "buy: basket failed /boots", "buy: paid failed /boots"])
  expect(views[1]).toMatchObject({
    reason: expect.stringContaining('the button "Add"'),
    screenshot: expect.any(String),
  })
})

test("a flow that misses its success is blocked", async () => {
  const { journey, stages } = await travel({ success: { text: "paid" } }, { "/pay": page("Order unpaid") })
  expect(journey).toMatchObject({ outcome: "blocked", reason: expect.stringContaining('not show the text "paid"') })
  expect(stages.at(-1)).toBe("buy: paid failed /pay")
})

test("an error page at the right address is no success", async () => {
  const { journey } = await travel({}, { "/thanks": { status: 500, body: page("Sorry") } })
  expect(journey).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("500") })
})

test("a condition that held at the start proves nothing", async () => {
  const { journey, results } = await travel({ success: { element: "h1" } })
  expect([journey.outcome, results.status]).toEqual(["unverified", "incomplete"])
})

test("a login page is a stage only where one is meant", async () => {
  const walled = await travel({}, { "/basket": LOGIN })
  expect(walled.journey).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("A login wall") })
  expect(walled.stages[1]).toBe("buy: basket failed /basket")

  const signIn = { name: "in", do: [click("Sign in")] }
  const success = { url: "/basket" }
  const stages = [{ name: "asked", login: true, do: [click("Add")] }, signIn]
  expect((await travel({ stages, success }, { "/boots": form("/login", "Add") })).journey.outcome).toBe("achieved")
  expect((await travel({ url: "/login", stages: [signIn], success })).journey.outcome).toBe("achieved")
})
