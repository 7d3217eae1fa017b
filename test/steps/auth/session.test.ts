import { describe, expect, it } from "vitest"
import auth from "../../../steps/auth/index.ts"
import { club, cookie, credentials, memberPage, signIn, storageState } from "../../club.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const GOOD = storageState(cookie("sid", "saved"))
const STALE = storageState(cookie("sid", "stale"))
const session = "login.json"

describe("reading a saved login", () => {
  const read = (content, options = {}) => {
    const { folder } = workspace(content === undefined ? {} : { [session]: content })
    return auth.run({ session, ...options }, { site: new URL("http://127.0.0.1:3000"), folder })
  }
  const savedAt = (origin) => JSON.stringify({ format: 1, visited: [origin], ...JSON.parse(GOOD) })

  it.each([
    ["missing", undefined, /login\.json does not exist\. Save a login with "curbcut login/],
    ["cut short", '{"cookies":[{"value":"hush', /is damaged: it is not JSON/],
    ["UTF-16", Buffer.from(`\uFEFF${GOOD}`, "utf16le"), /not JSON in UTF-8/],
    ["of another shape", '{"cookies":["hush"]}', /is damaged: it does not hold "cookies"/],
    ["null", "null", /is damaged/],
    ["of a later format", '{"format":2}', /later format/],
    ["expired", storageState(cookie("sid", "hush", { expires: 86_400 })), /expired on Fri, 02 Jan 1970/],
    ["empty", storageState(), /is for no site/],
    ["another host's", storageState(cookie("sid", "hush", { domain: "a.example" })), /is for a\.example, not http/],
    ["another port's", savedAt("http://127.0.0.1:4000"), /is for http:\/\/127\.0\.0\.1:4000, not/],
  ])("refuses one that is %s, without quoting it", async (_, content, message) => {
    const error = await read(content).catch((thrown) => thrown)
    expect(error.message).toMatch(message)
    expect(error.message).not.toContain("hush")
  })

  it("takes one with a byte order mark, and cookies that give only what they must", async () => {
    const { saved } = await read('\uFEFF{"cookies":[{"name":"a","value":"b","domain":"127.0.0.1"}]}\r\n')
    expect(saved.cookies).toEqual([cookie("a", "b", { httpOnly: false })])
  })

  it("leaves a missing one to the actions", async () => {
    expect(await read(undefined, { do: credentials() })).toMatchObject({
      earlier: undefined,
      signIn: expect.anything(),
    })
  })
})

describe("a run with a saved login", () => {
  it("stops with exit 1 if the file is missing", async () => {
    const steps = [{ auth: { session } }, "axe"]
    const recipe = JSON.stringify({ version: 1, site: (await club()).origin, steps })
    const { code, stderr } = await workspace({ "recipe.yaml": recipe }).curbcut(["run", "recipe.yaml"])
    expect([code, stderr]).toEqual([1, expect.stringContaining("login.json does not exist")])
  })

  it("restores local and session storage, and adds what the recipe stores", async () => {
    const script = `if (localStorage.a && sessionStorage.b && localStorage.c) document.write('${NAMELESS}')`
    const site = await serve({ "/": page(`<script>${script}</script>`) })
    const item = (name) => [{ name, value: "1" }]
    const origins = [{ origin: site.origin, localStorage: item("a"), sessionStorage: item("b") }]
    const steps = [{ auth: { session, do: [{ storage: { local: { c: "1" } } }] } }, "axe"]
    const run = await workspace({ [session]: JSON.stringify({ cookies: [], origins }) }).audit(site, steps)
    expect(run.occurrences()).toHaveLength(1)
  })

  it("audits no public version in a page's place if the site does not accept it", async () => {
    const site = await club({ signedOut: page("<p>Join us.</p>") })
    const steps = [{ auth: { session, signedIn: "#account" } }, { pages: ["/attic", "/hall"] }, "axe"]
    const run = await workspace({ [session]: STALE }).audit(site, steps)
    expect([run.code, run.paths("failed")]).toEqual([3, ["/attic", "/hall"]])
    expect(run.view("/hall").reason).toMatch(/not accepted, has expired.*lacks "#account"/)
  })

  it.each([
    [undefined, ["/hall"]],
    ["/attic", ["/hall", "/help"]],
  ])("needs no mark on the start page (home: %s)", async (home, audited) => {
    const site = await club({ routes: { "/": { status: 404 }, "/help": page(), "/hall": memberPage() } })
    const steps = [{ auth: { session, signedIn: "#account", home } }, { pages: ["/hall", "/help"] }, "axe"]
    expect((await workspace({ [session]: GOOD }).audit(site, steps)).paths()).toEqual(audited)
  })

  it.each([
    ["holds", GOOD, [], 0],
    ["is not accepted", STALE, [], 1],
    ["ends during the run", GOOD, [1], 1],
  ])("signs in only if need be, when it %s", async (_, file, endsAfter, signIns) => {
    const site = await club({ endsAfter })
    const steps = [signIn({ session }), { pages: ["/attic", "/hall"] }, "axe"]
    const run = await workspace({ [session]: file }).audit(site, steps)
    expect([run.paths(), site.signIns()]).toEqual([["/attic", "/hall"], signIns])
  })
})
