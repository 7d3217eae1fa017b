import { TOTP } from "otpauth"
import { describe, expect, it } from "vitest"
import {
  club,
  credentials,
  formOf,
  FOUR_AT_ONCE,
  LOGIN_FIELDS,
  loginForm,
  memberPage,
  PASSWORD,
  ROOMS,
  signIn,
} from "../../club.ts"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const THREE = ROOMS.slice(0, 3)
const admit = (location = "/") => ({ status: 303, headers: { location, "set-cookie": "sid=saved; Path=/" } })

/** A site whose login lives in the browser alone. `keep` and `find` are the bodies of async functions. */
function singlePageApp(keep, find) {
  const submit = `async () => { ${keep}; location = "/" }`
  const login = page(`${LOGIN_FIELDS}<script>go.onclick = ${submit}</script>`)
  const show = `document.querySelector("main").insertAdjacentHTML("beforeend", '<p id="account">Me</p>${NAMELESS}')`
  const guarded = page(
    `<script>(async () => { ${find} })().then((ok) => (ok ? ${show} : (location = "/login")))</script>`,
  )
  return serve(({ path }) => (path === "/login" ? login : guarded))
}

const STORE = `const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
  const opening = indexedDB.open("app")
  opening.onupgradeneeded = () => opening.result.createObjectStore("keys")
  const keys = (await done(opening)).transaction("keys", "readwrite").objectStore("keys")`

describe("a scripted login", () => {
  it.each([
    ["localStorage", "localStorage.token = 1", "return localStorage.token"],
    ["sessionStorage", "sessionStorage.token = 1", "return sessionStorage.token"],
    ["IndexedDB", `${STORE}; await done(keys.put(1, "token"))`, `${STORE}; return done(keys.get("token"))`],
  ])("holds on every page when it is kept in %s", async (_, keep, find) => {
    const site = await singlePageApp(keep, find)
    const run = await audit(site, [signIn(), { pages: ROOMS }, "axe"], FOUR_AT_ONCE)
    expect([run.paths(), run.occurrences().length]).toEqual([ROOMS, ROOMS.length])
  })

  it("gives a one-time code", async () => {
    const secret = "JBSWY3DPEHPK3PXP"
    const form = page('<form method="post"><label>Code <input name="code"></label><button>Verify</button></form>')
    const isValid = async (request) => new TOTP({ secret }).validate({ token: (await formOf(request)).code }) !== null
    const code = async (request) => (request.method === "POST" && (await isValid(request)) ? admit() : form)
    const site = await club({
      routes: { "/start": loginForm("/password"), "/password": redirect("/code"), "/code": code },
    })
    const actions = [...credentials(), { type: { label: "Code", totp: secret } }, { press: "Enter" }]
    const run = await audit(site, [signIn({ url: "/start", do: actions }), { pages: THREE }, "axe"])
    expect(run.paths()).toEqual(THREE)
  })

  it("goes through single sign-on at another origin, also to renew, and audits nothing there", async () => {
    const provider = await serve(async (request) => {
      if (request.method === "GET") return loginForm("/authorize")
      return (await formOf(request)).password === PASSWORD ? redirect(`${site.origin}/callback?code=1`) : loginForm()
    })
    const signedOut = redirect(`http://localhost:${provider.port}/authorize?redirect_uri=x`)
    const callback = () => (site.sessions.set("saved", "qa"), admit())
    const site = await club({ signedOut, endsAfter: [2], routes: { "/callback": callback } })
    const run = await audit(site, [signIn({ url: undefined }), "crawl", "axe"], FOUR_AT_ONCE)
    expect(run.paths()).toEqual(["/", ...ROOMS])
    expect(provider.loads("/authorize")).toHaveLength(2)
  })

  it("goes through single sign-on in a pop-up", async () => {
    const handOver = page('<script>opener.postMessage("signed in", "*"); close()</script>')
    const provider = await serve(({ method }) => (method === "GET" ? loginForm("/authorize") : handOver))
    const opens = `<button id="sso" onclick="window.open('http://localhost:${provider.port}/authorize', 'sso', 'popup')">Go</button>`
    const start = page(`${opens}<script>onmessage = () => (location = "/callback")</script>`)
    const site = await club({ routes: { "/login": start, "/callback": admit() } })
    const run = await audit(site, [signIn({ do: [{ click: "#sso" }, ...credentials()] }), { pages: THREE }, "axe"])
    expect(run.results.views.map(({ reason }) => reason)).toEqual(THREE.map(() => undefined))
  })

  it("may be a link, which ends on a page without the mark", async () => {
    const welcome = { headers: admit().headers, body: page("<p>Welcome.</p>") }
    const site = await club({ routes: { "/magic": welcome } })
    const run = await audit(site, [signIn({ url: "/magic?token=1", do: undefined }), { pages: THREE }, "axe"])
    expect([run.paths(), site.loads("/magic").length]).toEqual([THREE, 1])
  })

  it("stores what leads its actions before any page is loaded, and loads none for that alone", async () => {
    const site = await serve(({ headers }) =>
      page(
        headers.cookie === "consent=yes"
          ? `<script>if (localStorage.a && sessionStorage.b) document.write('${NAMELESS}')</script>`
          : "",
      ),
    )
    const storage = { local: { a: "1" }, session: { b: "2" }, cookies: { consent: "yes" } }
    const run = await audit(site, [{ auth: { do: [{ storage }] } }, { pages: THREE }, "axe"])
    expect(run.occurrences()).toHaveLength(3)
    expect(site.requests.filter(({ headers }) => !headers.cookie)).toEqual([])
  })

  it("names the action that failed, and keeps a picture", async () => {
    const steps = [signIn({ do: [{ click: "#absent" }] }), "axe"]
    const run = await audit(await club(), steps, { limits: { settleTimeout: "2s" } })
    expect(run.view().reason).toMatch(/^The login failed\. The action "click" at recipe\.yaml:1 .*#absent/)
    expect(JSON.stringify(run.view())).toMatch(/\.jpe?g/)
  })

  it.each([
    ["in a shadow root", "#me", '<div><template shadowrootmode="open"><i id="me"></i></template></div>'],
    ["named by its role, and hidden", { role: "link", name: "Sign out" }, '<a href="/x" hidden>Sign out</a>'],
  ])("finds a mark that is %s", async (_, signedIn, mark) => {
    const site = await club({ routes: { "/": ({ user }) => page(user ? mark : "") } })
    expect((await audit(site, [signIn({ signedIn }), "axe"])).paths()).toEqual(["/"])
  })
})

describe("named users", () => {
  const user = (name) => signIn({ name, do: credentials(name), signedIn: undefined })
  const seenBy = (run, name, status = "audited") =>
    run.results.views
      .filter((view) => view.user === name && view.status === status)
      .map(({ url }) => new URL(url).pathname)
      .sort()

  it.each([redirect("/login"), loginForm()])("each see their own pages, as a visitor does (%#)", async (signedOut) => {
    const home = ({ user }) =>
      user ? memberPage(linksTo("/hall", ...(user === "admin" ? ["/admin"] : []))) : page(linksTo("/hall", "/attic"))
    const routes = { "/": home, "/admin": memberPage('<img src="data:,">') }
    const site = await club({ signedOut, routes })
    const forAll = { auth: { headers: { "X-Stage": "preview" } } }
    const users = [{ auth: { name: "visitor" } }, user("admin"), user("member")]
    const run = await audit(site, [forAll, { auth: { signedIn: "#account" } }, ...users, "crawl", "axe"], FOUR_AT_ONCE)

    expect(run.results.status).toBe("complete")
    expect(seenBy(run, "admin")).toEqual(["/", "/admin", "/hall"])
    expect(seenBy(run, "member")).toEqual(["/", "/hall"])
    expect([seenBy(run, "visitor"), seenBy(run, "visitor", "skipped")]).toEqual([["/"], ["/attic", "/hall"]])
    expect(run.occurrences("image-alt").map(({ view }) => view)).toEqual([run.view("/admin").id])
    expect(site.requests.filter(({ headers }) => headers["x-stage"] !== "preview")).toEqual([])
  })

  it("do not suffer from each other's wrong password", async () => {
    const steps = [user("member"), signIn({ name: "admin", do: credentials("admin", "wrong") }), "axe"]
    const run = await audit(await club(), steps)
    expect([seenBy(run, "member"), seenBy(run, "admin", "failed")]).toEqual([["/"], ["/"]])
  })
})
