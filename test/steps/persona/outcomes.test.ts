import { expect, test } from "vitest"
import { cutOff, httpError } from "../../model-servers.ts"
import { linksTo, page, redirect, serve } from "../../sites.ts"
import { persona, withModels } from "./audit.ts"
import { BOAST, click, following, GIVE_UP, goto, press, tabbingTo, type } from "./models.ts"

const ORDER = '<form method="post" action="/order"><button>Order</button></form>'
const SEARCH = '<form action="/search"><input name="q" aria-label="Search"></form>'
const HOPEFUL = `<button onclick="fetch('/like', { method: 'POST' }).catch(() => {}); this.after(' Saved for you')">Save</button>`

const COUNTED = `<p><button onclick="fetch('/count', { method: 'POST' })">Count</button></p>`
const LATE = "setInterval(async () => document.body.append(await (await fetch('/news')).text()), 100)"

let hasNews = false

const shop = () =>
  serve({
    "/": page(
      ORDER + SEARCH + HOPEFUL + linksTo("/broken", "/soft", "/wall") + '<a href="/thanks" target="_blank">Tab</a>',
    ),
    "/order": redirect("/thanks", 303),
    "/like": { status: 500 },
    "/thanks": page("<p>Order confirmed</p>"),
    "/search": ({ url }) => page(`<p>Nothing for ${url.searchParams.get("q")}</p>`),
    "/broken": { status: 500, body: page() },
    "/form": page(ORDER.replace("/order", "/invalid")),
    "/invalid": { status: 422, body: page("<p>Order confirmed</p>") },
    "/soft": page().replace("<h1>Test", "<h1>Page not found"),
    "/wall": page(
      '<form><input aria-label="User"><input type="password" aria-label="Password"><button>Sign in</button></form>',
    ),
    "/long": page(`${"<p>A line of a very long page.</p>".repeat(900)}${linksTo("/thanks")}`),
    "/late": page(`<button onclick="this.blur()">Nothing</button><script>${LATE}</script>`),
    "/news": () => ({ status: hasNews ? 200 : 204, body: hasNews ? " Order confirmed " : "" }),
    "/tracked": page(`<script>fetch('/count', { method: 'POST' })</script>${HOPEFUL}${COUNTED}`),
    "/asking": page(HOPEFUL + COUNTED.replace("POST", "HEAD")),
    "/count": { status: 204 },
    "/dropped": page(HOPEFUL.replace("/like", "/drop")),
    "/drop": ({ response }) => (response.destroy(), null),
    "/mouse": page(`<div onclick="location = '/thanks'" style="cursor: pointer">Order</div><a href="#top">Top</a>`),
  })

test("a persona is achieved only by what the browser shows, whatever its model does or says", async () => {
  const site = await shop()
  const ordering = following(click('button "Order"'))
  const saving = following(click('button "Save"'), { action: "scroll" })
  const scripts = {
    buyer: ordering,
    careful: ordering,
    invalid: ordering,
    unproven: ordering,
    tabber: following(click('link "Tab"')),
    detour: following(click('link "Go to /broken"'), { action: "back" }, click('link "Tab"')),
    scroller: following({ action: "scroll", direction: "bottom" }, click("link")),
    quitter: () => GIVE_UP,
    foreign: () => ({ action: "finish", success: true, outcome: "achieved" }),
    jumper: following(goto("/thanks"), goto(`${site.origin}/thanks`)),
    echo: following(type('textbox "Search"', "order CONFIRMED"), press("Enter")),
    searcher: following(type('textbox "Search"', "boots"), press("Enter")),
    broken: following(click('link "Go to /broken"'), { action: "back" }),
    soft: following(click('link "Go to /soft"')),
    wall: following(click('link "Go to /wall"')),
    held: saving,
    rejected: saving,
    dropped: saving,
    tracked: following(click('button "Save"'), click('button "Count"')),
    asking: following(click('button "Save"'), click('button "Count"')),
    async lucky(call) {
      hasNews = true
      await expect.poll(() => site.loads("/news").length).toBeGreaterThan(site.loads("/news").length + 2)
      return following(click('button "Nothing"'))(call)
    },
    clicker: click("generic"),
    mouse: following(click("generic")),
    keys: tabbingTo("generic"),
    slow: following(press("Tab"), press("Tab"), press("Tab")),
  }
  const { audit, callsOf } = await withModels(scripts)
  const saved = { success: { text: "Saved for you" } }
  const { code, results, journey } = await audit(site, [
    persona("buyer", { writes: true }),
    persona("careful"),
    persona("invalid", { url: "/form", writes: true, success: { text: "Order confirmed" } }),
    persona("unproven", { writes: true, success: undefined }),
    persona("already", { model: "ollama/boaster", success: { text: "Order" } }),
    ...["tabber", "detour", "quitter", "foreign", "jumper", "boaster", "looper"].map((name) => persona(name)),
    persona("echo", { success: { text: "Order confirmed" } }),
    persona("searcher", { success: { text: "Nothing for boots" } }),
    ...["broken", "soft", "wall"].map((name) => persona(name, { success: { url: `/${name}` } })),
    persona("held", saved),
    persona("rejected", { ...saved, writes: true }),
    ...["dropped", "tracked", "asking"].map((name) => persona(name, { ...saved, url: `/${name}`, writes: true })),
    persona("lucky", { url: "/late", success: { text: "Order confirmed" } }),
    persona("nonsense"),
    persona("clicker", { url: "/mouse", input: "keyboard" }),
    persona("scroller", { url: "/long" }),
    persona("mouse", { url: "/mouse" }),
    persona("keys", { url: "/mouse", input: "keyboard" }),
    persona("slow", { maxSteps: 2 }),
  ])

  const ends = Object.fromEntries(results.journeys.map(({ name, outcome, reason }) => [name, `${outcome} ${reason}`]))
  const like = (pattern) => expect.stringMatching(pattern)
  expect(ends).toEqual({
    buyer: like(/^achieved/),
    invalid: like(/^blocked/),
    tabber: like(/^achieved/),
    detour: like(/^achieved/),
    scroller: like(/^achieved/),
    searcher: like(/^achieved/),
    mouse: like(/^achieved/),
    careful: like(/^blocked .*POST \/order was held back/),
    unproven: like(/^unverified .*no "success" condition/),
    already: like(/^unverified .*held at the start/),
    quitter: like(/^blocked The model gave up/),
    foreign: like(/^blocked/),
    jumper: like(/^blocked/),
    boaster: like(/^blocked The model claimed to be done.*does not match \/thanks/),
    looper: like(/^blocked .*loop/),
    echo: like(/^unverified .*typed that itself/),
    broken: like(/^blocked/),
    soft: like(/^blocked .*error page/),
    wall: like(/^blocked .*login form/),
    held: like(/^blocked .*POST \/like was held back/),
    rejected: like(/^blocked .*POST \/like was turned down/),
    dropped: like(/^blocked .*POST \/drop was turned down or lost/),
    tracked: like(/^blocked .*POST \/like was turned down/),
    asking: like(/^blocked .*POST \/like was turned down/),
    lucky: like(/^unverified .*before any action/),
    nonsense: like(/^blocked .*no usable action 3 times in a row/),
    clicker: like(/^blocked .*no usable action/),
    keys: like(/^blocked .*loop/),
    slow: like(/^blocked Its 2 steps were spent/),
  })
  expect([code, results.status]).toEqual([0, "complete"])
  const posts = site.requests.filter(({ method, path }) => method === "POST" && !["/count", "/drop"].includes(path))
  expect(posts.map(({ path }) => path)).toEqual(["/order", "/invalid", "/order", "/like", "/like", "/like"])
  expect(journey("careful").moves[1].trouble).toBe("Held back: POST /order.")
  expect(journey("broken").moves.map(({ url }) => new URL(url).pathname)).toEqual(["/", "/broken", "/", "/"])
  expect(journey("detour").replay).toMatchObject({ url: "/", do: [{ goto: { url: "/thanks" } }] })
  expect(journey("already").usage.calls).toBe(0)
  expect(callsOf("scroller").map(({ prompt }) => prompt.includes("Go to /thanks"))).toEqual([false, true])
  expect(callsOf("looper")).toHaveLength(3)
  expect(callsOf("keys")[0].system).toContain("a procedure, not a person")
  expect(callsOf("keys")[0].schema.properties.action.enum).not.toContain("click")
  expect(callsOf("buyer")[0].system + callsOf("buyer")[0].prompt).not.toMatch(/success|confirmed/)
})

test("a fault of the provider or the start page fails the journey, and makes the run incomplete", async () => {
  const site = await shop()
  const scripts = { down: () => httpError(401), wordy: () => cutOff() }
  const { audit } = await withModels(scripts)
  const { code, results, journey } = await audit(site, [
    persona("wordy"),
    persona("down"),
    persona("boaster", { url: "/missing", success: { url: "/missing" } }),
    { gate: { personas: true } },
  ])
  expect(results.journeys.map(({ outcome }) => outcome)).toEqual(["failed", "failed", "failed"])
  expect(journey("wordy").reason).toContain("cut off")
  expect(journey("boaster").reason).toContain("404")
  expect(site.loads("/thanks")).toEqual([])
  expect(code).toBe(3)
})

test("repeat gives a success rate, which fails the gate only where the recipe asks", async () => {
  const site = await shop()
  let attempts = 0
  const moody = (call) => (++attempts % 3 === 0 ? BOAST : click('link "Tab"')(call))
  const { audit } = await withModels({ moody })
  const steps = (minSuccessRate) => [persona("moody", { repeat: 3 }), { gate: { personas: ["moody"], minSuccessRate } }]

  const lenient = await audit(site, steps(0.6))
  expect(lenient.results.journeys.map(({ attempt, outcome, successRate }) => [attempt, outcome, successRate])).toEqual([
    [1, "achieved", { achieved: 2, of: 3 }],
    [2, "achieved", { achieved: 2, of: 3 }],
    [3, "blocked", { achieved: 2, of: 3 }],
  ])
  expect(lenient.code).toBe(0)
  const strict = await audit(site, steps())
  expect(strict.code).toBe(2)
  expect(strict.stdout).toContain("achieved its goal in 2 of 3 attempts")
})
