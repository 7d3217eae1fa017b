import { describe, expect, it, vi } from "vitest"
import {
  club,
  cookie,
  credentials,
  FOUR_AT_ONCE,
  loginForm,
  memberPage,
  ROOMS,
  signIn,
  storageState,
} from "../../club.ts"
import { linksTo, page, redirect } from "../../sites.ts"
import { audit, summarize, workspace } from "../../workspace.ts"

const SAVED = { "login.json": storageState(cookie("sid", "saved")) }
const UNMARKED = { signedIn: undefined }

function expectEveryRoom(run) {
  expect(run.results.views.filter(({ status }) => status !== "audited")).toEqual([])
  expect(run.occurrences()).toHaveLength(ROOMS.length)
}

describe("a login that expires", () => {
  it.each([
    ["a redirect", redirect("/login"), {}],
    ["the form in the page's place", loginForm(), {}],
    ["a 401", { status: 401 }, {}],
    ["a 404", { status: 404 }, {}],
    ["the public version of the page", page("<p>Join us.</p>"), {}],
    ["a redirect, without signedIn", redirect("/login"), UNMARKED],
    ["the form in the page's place, without signedIn", loginForm(), UNMARKED],
    ["a 404, without signedIn", { status: 404 }, UNMARKED],
  ])("is renewed once for each loss, where it shows as %s", async (_, signedOut, options) => {
    const site = await club({ signedOut, endsAfter: [2, 5] })
    expectEveryRoom(await audit(site, [signIn(options), "crawl", "axe"], FOUR_AT_ONCE))
    expect(site.signIns()).toBe(3)
  })

  it.each([
    ["is public, without signedIn", page, UNMARKED],
    ["still shows the mark", memberPage, {}],
  ])("is renewed where the home page %s", async (_, home, options) => {
    const site = await club({ endsAfter: [2, 5], routes: { "/": home(linksTo(...ROOMS)) } })
    expectEveryRoom(await audit(site, [signIn(options), "crawl", "axe"], FOUR_AT_ONCE))
    expect(site.signIns()).toBe(3)
  })

  it("is not renewed for a dead link or a forbidden page", async () => {
    const site = await club({ routes: { "/": memberPage(linksTo("/gone", "/staff")), "/staff": { status: 403 } } })
    const run = await audit(site, [signIn(), "crawl", "axe"])
    expect([run.code, run.paths("skipped"), site.signIns()]).toEqual([0, ["/gone", "/staff"], 1])
  })

  it("fails the remaining views if it was saved, and skips none of them as dead", async () => {
    const site = await club({ signedOut: { status: 404 }, endsAfter: [2] })
    const run = await workspace(SAVED).audit(site, [{ auth: { session: "login.json" } }, "crawl", "axe"], FOUR_AT_ONCE)
    expect(run.paths("failed")).toHaveLength(ROOMS.length - 2)
    expect(run.view(run.paths("failed")[0]).reason).toContain("expired during the run")
  })

  it("fails the page that ends it, and audits the rest", async () => {
    const site = await club({ routes: { "/trap": () => (site.sessions.clear(), redirect("/login")) } })
    const run = await audit(site, [signIn(), { pages: ["/trap", ...ROOMS] }, "axe"], FOUR_AT_ONCE)
    expect([run.paths(), run.view("/trap").reason]).toEqual([ROOMS, "Loading the page ends the login. Exclude it."])
  })

  it("is not ended by a sign-out link, whether known by name, by address or by where it redirects", async () => {
    const links = `<p><a href="/x">Sign out</a></p>${linksTo("/logout", "/leave", "/hall")}`
    const site = await club({ routes: { "/": memberPage(links), "/leave": redirect("/session/logout") } })
    const run = await audit(site, [signIn(), "crawl", "axe"])
    expect(run.paths()).toEqual(["/", "/hall"])
    expect(["/x", "/logout", "/session/logout"].flatMap(site.loads)).toEqual([])
  })
})

describe("cookies", () => {
  it.each([1, 3, 7])("hold when the server replaces them on each answer numbered a multiple of %i", async (every) => {
    const site = await club({ rotatesEvery: every })
    const steps = [{ auth: { session: "login.json", signedIn: "#account" } }, "crawl", "axe"]
    expectEveryRoom(await workspace(SAVED).audit(site, steps, FOUR_AT_ONCE))
    expect(site.loads("/robots.txt")).toHaveLength(1)
  })

  it("rotate with no second sign-in", async () => {
    const site = await club({ rotatesEvery: 1 })
    expectEveryRoom(await audit(site, [signIn(), "crawl", "axe"], FOUR_AT_ONCE))
    expect(site.signIns()).toBe(1)
  })

  it("that the login lacked stay with the visit that got them", async () => {
    const site = await club({ routes: { "/a": { headers: { "set-cookie": "basket=full" }, body: memberPage() } } })
    await audit(site, [signIn(), { pages: ["/a", ...ROOMS] }, "axe"], { limits: { concurrency: 1 } })
    expect(site.loads("/a")).toHaveLength(1)
    expect(new Set(ROOMS.flatMap(site.loads).map(({ headers }) => headers.cookie))).toEqual(new Set(["sid=session-1"]))
  })
})

describe("a wrong password", () => {
  const wrong = { do: credentials("qa", "not-the-password") }

  it.each([{}, UNMARKED])("fails every view, and is tried twice (%o)", async (options) => {
    const site = await club()
    const run = await audit(site, [signIn({ ...wrong, ...options }), { pages: ROOMS }, "axe"], FOUR_AT_ONCE)
    expect([run.code, run.paths("failed"), site.signIns()]).toEqual([3, ROOMS, 2])
    expect(run.view("/hall").reason).toMatch(/^The login failed\. It ended on .*\/login/)
    expect(JSON.stringify(run)).not.toContain("not-the-password")
  })

  it("is tried three times at most, however often the run is resumed", async () => {
    let isStuck = true
    const site = await club({ routes: { "/robots.txt": () => (isStuck ? null : { status: 404 }) } })
    const steps = [signIn(wrong), "crawl", "axe"]
    const folder = workspace({ "recipe.yaml": JSON.stringify({ version: 1, site: site.origin, steps }) })
    for (const [index, words] of [["run", "recipe.yaml"], ["resume"]].entries()) {
      const { child, done } = folder.start(words)
      await vi.waitUntil(() => site.loads("/robots.txt").length > index, { timeout: 90_000 })
      child.kill("SIGTERM")
      await done
    }
    isStuck = false
    expect((await folder.curbcut(["resume"])).code).toBe(3)
    expect(site.signIns()).toBe(3)
  })
})

it("signs in again on resume", async () => {
  let isStuck = true
  const site = await club({ routes: { "/slow": ({ user }) => (isStuck ? null : user ? memberPage() : loginForm()) } })
  const steps = [signIn(), { pages: ["/hall", "/slow"] }, "axe"]
  const folder = workspace({ "recipe.yaml": JSON.stringify({ version: 1, site: site.origin, steps }) })
  const { child, done } = folder.start(["run", "recipe.yaml", "--out", "out"])
  await vi.waitUntil(() => site.loads("/slow").length > 0, { timeout: 90_000 })
  child.kill("SIGTERM")
  await done
  isStuck = false
  site.sessions.clear()
  await folder.curbcut(["resume"])
  expect(summarize(JSON.parse(folder.read("out/results.json"))).paths()).toEqual(["/hall", "/slow"])
  expect(site.signIns()).toBe(2)
})
