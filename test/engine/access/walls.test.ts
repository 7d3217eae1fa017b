import { describe, expect, it } from "vitest"
import { club, LOGIN_FIELDS, loginForm, memberPage, signIn } from "../../club.ts"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const passwordForm = (button) =>
  `<form><label>Password <input type="password"></label><button style="height:30px">${button}</button></form>`
const WALLS = {
  "/redirect": redirect("/door?next=/redirect"),
  "/script": page('<script>setTimeout(() => location.replace("/door"), 300)</script>'),
  "/routed": page(
    `<script>setTimeout(() => { history.replaceState(null, "", "/door"); document.querySelector("main").innerHTML = ${JSON.stringify(LOGIN_FIELDS)} }, 300)</script>`,
  ),
  "/plain": loginForm(),
  "/plea": page('<p>Please <a href="/door">sign in</a>.</p>'),
  "/framed": page('<iframe title="Account" src="/door"></iframe>'),
  "/beside": loginForm().replace("</main>", `${passwordForm("Register")}</main>`),
  "/terms": loginForm().replace("</main>", `<p>${"Terms apply. ".repeat(200)}</p></main>`),
}
const FORM_AT_DOOR = { "/door": loginForm().replace("</main>", `${NAMELESS}</main>`) }

describe("with signedIn", () => {
  it("takes the login for a wall, whether by redirect, late script or a plain 200", async () => {
    const site = await club({ routes: { ...WALLS, ...FORM_AT_DOOR } })
    const run = await audit(site, [signIn(), { pages: [...Object.keys(WALLS), "/hall"] }, "axe"])
    expect(run.paths("failed")).toEqual(Object.keys(WALLS).sort())
    for (const path of Object.keys(WALLS)) expect(run.view(path).reason).toContain("login wall")
    expect(run.occurrences()).toHaveLength(1)
    // One more sign-in shows that it is of no help, however many walls there are.
    expect(site.signIns()).toBe(2)
  })

  it("audits the login page, a page without the mark, and members' pages with a password field", async () => {
    const confirm = memberPage(passwordForm("Continue"))
    const routes = { "/help": page(), "/a": confirm, "/b": confirm, "/join": page(passwordForm("Register")) }
    const site = await club({ routes })
    const run = await audit(site, [signIn(), { pages: ["/login", ...Object.keys(routes)] }, "axe"])
    expect(run.paths()).toEqual(["/a", "/b", "/help", "/join", "/login"])
    expect(site.signIns()).toBe(1)
  })

  it("does not take a redirect to the page where the sign-in starts for a wall", async () => {
    const site = await club({ routes: { "/old": redirect("/hall") } })
    const run = await audit(site, [signIn({ url: "/hall" }), { pages: ["/old"] }, "axe"])
    expect(run.paths()).toEqual(["/old"])
  })
})

describe("without signedIn", () => {
  it("takes a redirect or a script that leads to a login form for a wall", async () => {
    const twoSteps = page('<label>Email <input type="email"></label>').replace("<h1>Test", "<h1>Sign in to Acme")
    const site = await serve({
      ...WALLS,
      ...FORM_AT_DOOR,
      "/settings/sso": redirect("/door"),
      "/email": redirect("/identify"),
      "/identify": twoSteps,
      "/index.php": ({ url }) => (url.search === "?page=door" ? loginForm() : redirect("/index.php?page=door")),
    })
    const pages = ["/email", "/index.php?page=orders", "/redirect", "/routed", "/script", "/settings/sso"]
    const run = await audit(site, [{ pages }, "axe"])
    expect(run.paths("failed")).toEqual(pages)
    expect([run.code, run.results.defects]).toEqual([3, []])
  })

  it("takes one login form at several addresses for a wall, except at the login page", async () => {
    const site = await serve(({ path }) => loginForm().replace("<form", `<p>Sign in to see ${path}</p><form`))
    const run = await audit(site, [{ pages: ["/a", "/b", "/login"] }, "axe"])
    expect([run.paths("failed"), run.paths()]).toEqual([["/a", "/b"], ["/login"]])
  })

  it("audits a password field alone, a box in every header, and a login page that was asked for", async () => {
    const boxed = page().replace("<main>", `<header><form>${LOGIN_FIELDS}</form></header><main>`)
    const site = await serve({
      "/": boxed,
      "/about": boxed,
      "/settings": redirect("/settings/password"),
      "/settings/password": page(passwordForm("Change password")),
      "/vault": redirect("/vault/key"),
      "/vault/key": page('<label>Password <input type="password"></label>'),
      "/welcome": redirect("/welcome/1"),
      "/welcome/1": page(passwordForm("Continue").replace("Password", "New password")),
      "/story": redirect("/story/1"),
      "/story/1": loginForm().replace("<form", `<p>${"Once upon a time. ".repeat(200)}</p><form`),
      "/signin": redirect("/login"),
      "/login": loginForm(),
      "/enter": page(passwordForm("Open")),
    })
    const pages = [
      "/",
      "/about",
      "/enter?next=/a",
      "/enter?next=/b",
      "/login",
      "/settings",
      "/signin",
      "/story",
      "/vault",
      "/welcome",
    ]
    expect((await audit(site, [{ pages }, "axe"])).paths()).toEqual(pages)
  })

  it("fails a discovered page that is behind a wall", async () => {
    const site = await club({ routes: { "/": page(linksTo("/hall")) } })
    const run = await audit(site, ["crawl", "axe"])
    expect([run.code, run.paths("failed")]).toEqual([3, ["/hall"]])
  })
})
