import { expect, test } from "vitest"
import { IMPATIENT, statesOf } from "../actions/states.ts"
import { linksTo, NAMELESS, page, redirect, serve } from "../sites.ts"
import { audit, workspace } from "../workspace.ts"

const DIALOG = page(`<button id="show" onclick="box.showModal()">Show</button><dialog id="box">${NAMELESS}</dialog>`)
const LOGIN = page('<form><input name="user" aria-label="User"><input type="password" aria-label="Password"></form>')

const state = (options) => ({ state: { name: "box", do: [{ open: "#show" }], ...options } })
const placesOf = ({ views }) =>
  views.filter((view) => view.state === "box").map(({ url, device, user }) => [new URL(url).pathname, device, user])

test("a state is audited on its own pages, devices and users", async () => {
  const site = await serve(() => DIALOG)
  const users = [{ auth: { name: "ann" } }, { auth: { name: "bob" } }]
  const sources = [{ pages: ["/shop/a"] }, { pages: { urls: ["/help"], users: ["ann"] } }]
  const only = state({ pages: ["/shop/*"], devices: ["IPHONE"], users: ["bob"] })
  const run = await audit(site, [...users, ...sources, { device: ["desktop", "iphone"] }, only, "axe"])
  expect(placesOf(run.results)).toEqual([["/shop/a", "iphone", "bob"]])
  expect(run.occurrences()).toHaveLength(1)
  expect(run.results.views.filter(({ url }) => url.endsWith("/help")).map(({ user }) => user)).toEqual(["ann", "ann"])
})

test("a plain address needs no source, and a pattern that matches nothing is a gap", async () => {
  const site = await serve(() => DIALOG)
  const { results, paths } = await audit(site, [
    { pages: ["/find?q=a"] },
    state({ pages: ["/find", "/cart", "/blog/*"] }),
    "axe",
  ])
  expect(paths()).toEqual(["/cart", "/cart", "/find?q=a", "/find?q=a"])
  expect(results.status).toBe("incomplete")
  expect(results.gaps.map(({ message }) => message)).toEqual([expect.stringContaining('"box" is for /blog/*')])
})

test("a page that a crawl reaches through a redirect has its states", async () => {
  const site = await serve({ "/": page(linksTo("/latest")), "/latest": redirect("/blog/1"), "/blog/1": DIALOG })
  const { results, occurrences } = await audit(site, ["crawl", state({ pages: ["/blog/*"] }), "axe"])
  expect([results.status, occurrences().length]).toEqual(["complete", 1])
})

test("a device that the recipe lacks is an error", async () => {
  const steps = [{ device: ["desktop", "iphone"] }, state({ devices: ["desktop", "ipone"] }), "axe"]
  await expect(audit(await serve(() => DIALOG), steps)).rejects.toThrow(/"ipone"[^]*Did\syou\smean\s"iphone"/)
})

test("a state that cannot be reached names the action and its line, and keeps a picture", async () => {
  const { origin } = await serve({ "/": page('<input aria-label="Code">') })
  const actions = ['type: { label: Code, text: "${CODE}" }', 'click: "#absent"'].map((each) => `\n        - ${each}`)
  const recipe = `version: 1\nsite: ${origin}\nlimits: ${JSON.stringify(IMPATIENT.limits)}\nsteps:\n  - state:\n      name: lost\n      do:${actions.join("")}\n  - axe\n`
  const folder = workspace({ "recipe.yaml": recipe })
  const { code } = await folder.curbcut(["run", "recipe.yaml", "--out", "out"], { CODE: "swordfish" })
  const lost = JSON.parse(folder.read("out/results.json")).views.at(-1)
  expect([code, lost.status]).toEqual([3, "failed"])
  expect(lost.reason).toMatch(/^The action "click" at recipe.yaml:9 failed: "#absent" is not in the page/)
  expect(lost.actions[0].type.text).toBe("${CODE}")
  expect(folder.exists(`out/${lost.screenshot}`)).toBe(true)
})

test("a state may ask for the login page, but not be sent there or out of the site", async () => {
  const routes = { "/login": LOGIN, "/orders": redirect("/login") }
  const follow = (href) => ({ click: `[href="${href}"]` })
  const lists = { asked: follow("/login"), sent: follow("/orders"), away: follow("http://localhost:1/") }
  const { asked, sent, away } = await statesOf(linksTo("/login", "/orders", "http://localhost:1/"), lists, { routes })
  expect(asked.status).toBe("audited")
  expect([sent.status, sent.reason]).toEqual(["failed", expect.stringContaining("A login wall")])
  expect(away.reason).toMatch(/^The action "click" .* leads to http:\/\/localhost:1/)
})

test("a state whose action asks for a new tab is partial", async () => {
  const controls = `<a id="link" href="/terms" target="_blank">Terms</a> <button id="script" onclick="open('/terms')">Terms</button>`
  const site = await serve({ "/": page(`${controls} <button id="none">Stay</button>`), "/terms": page(NAMELESS) })
  const states = ["link", "script", "none"].map((name) => ({ state: { name, do: [{ click: `#${name}` }] } }))
  const { results } = await audit(site, [...states, "axe"])
  const statuses = Object.fromEntries(results.views.map(({ state, status }) => [state, status]))
  expect(statuses).toEqual({ loaded: "audited", link: "partial", script: "partial", none: "audited" })
})

test("a form's errors under 400 or 422 are audited, and no other error page is", async () => {
  const form = (id, action, method = "post") =>
    `<form method="${method}" action="${action}"><input name="q" aria-label="Q"><button id="${id}">Send</button></form>`
  const answer = (status) => ({ status, body: page(`<p>Name is missing</p>${NAMELESS}`) })
  const forms = { posted: "/422", bad: "/400", gone: "/404", json: "/json", moved: "/moved" }
  const site = await serve({
    "/": page(
      Object.entries(forms)
        .map(([id, action]) => form(id, action))
        .join("") +
        form("query", "/400", "get") +
        '<a id="link" href="/422">Link</a><a id="relay" href="/relay">Relay</a>',
    ),
    "/relay": page(`${form("own", "/422")}<script>document.forms[0].submit()</script>`),
    "/moved": redirect("/422", 303),
    "/json": { status: 422, headers: { "content-type": "application/json" }, body: "{}" },
    "/400": answer(400),
    "/404": answer(404),
    "/422": answer(422),
  })
  const clicks = [...Object.keys(forms), "query", "link", "relay"]
  const flow = (name, success) => ({ flow: { name, do: [{ click: "#posted" }], success } })
  const { results, occurrences } = await audit(
    site,
    [
      { pages: ["/", "/422"] },
      ...clicks.map((name) => state({ name, pages: ["/"], do: [{ click: `#${name}` }] })),
      { axe: { rules: ["button-name"] } },
      flow("errors", { text: "Name is missing" }),
      flow("address", { url: "/422" }),
    ],
    { limits: { retries: 0 } },
  )
  const states = results.views.filter((each) => clicks.includes(each.state))
  const having = (status) =>
    states
      .filter((each) => each.status === status)
      .map((each) => each.state)
      .sort()
  expect(having("audited")).toEqual(["bad", "posted", "query"])
  expect(having("failed")).toEqual(["gone", "json", "link", "moved", "relay"])
  expect(states.find((each) => each.state === "posted").notes).toEqual(["The server answered the form with 422."])
  expect(results.views.find(({ url, state }) => url.endsWith("/422") && state === "loaded").status).toBe("failed")
  expect(Object.fromEntries(results.journeys.map(({ name, outcome }) => [name, outcome]))).toEqual({
    errors: "achieved",
    address: "blocked",
  })
  expect(occurrences()).toHaveLength(5)
})
