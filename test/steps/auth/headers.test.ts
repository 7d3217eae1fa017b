import { describe, expect, it } from "vitest"
import { readHeaders } from "../../../steps/auth/headers.ts"
import { ROOMS } from "../../club.ts"
import { NAMELESS, page, redirect, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const SITE = new URL("https://shop.example")

describe("readHeaders", () => {
  it("forgives the line break at the end of a secret", () => {
    expect(readHeaders({ "X-Key": "abc\r\n" }, undefined, SITE).headers).toEqual({ "x-key": "abc" })
  })

  it.each([
    [{ "X-Key": "hush\r\nX-Other: 1" }, undefined, "X-Key holds a line break"],
    [{ "X-Key": "hush’" }, undefined, "X-Key holds a line break"],
    [{ "X-Key: hush": "" }, undefined, "name is not valid"],
    [{ Host: "hush" }, undefined, "the browser's to set"],
    [{ Cookie: "hush" }, undefined, "name=value"],
    [{ Authorization: "hush" }, { username: "a", password: "b" }, "not both"],
    [{}, { username: "hush:", password: "b" }, "colon"],
  ])("refuses %j without quoting it", (headers, basic, message) => {
    expect(() => readHeaders(headers, basic, SITE)).toThrow(message)
    expect(() => readHeaders(headers, basic, SITE)).not.toThrow("hush")
  })

  it("makes cookies of a Cookie header", () => {
    const { headers, cookies } = readHeaders({ COOKIE: "a=b==; __Host-c=d;" }, undefined, SITE)
    expect(headers).toEqual({})
    expect(cookies).toMatchObject([
      { name: "a", value: "b==", domain: "shop.example", secure: true },
      { name: "__Host-c", value: "d" },
    ])
  })
})

describe("in a run", () => {
  const basic = { username: "qa", password: "pä:ss" }
  const authorization = `Basic ${Buffer.from("qa:pä:ss").toString("base64")}`

  it("sends headers and basic auth to the site alone: across redirects, and for sitemaps and robots.txt", async () => {
    const sitemap = (url) => ({
      headers: { "content-type": "application/xml" },
      body: `<urlset><url><loc>${url}</loc></url></urlset>`,
    })
    const other = await serve(({ path }) => (path === "/far.xml" ? sitemap(`${site.origin}/b`) : page()))
    const routes = {
      "/": page(`<img alt="" src="/moved.png"><iframe title="Far" src="${other.origin}/frame"></iframe>`),
      "/moved.png": redirect(`${other.origin}/far.png`),
      "/moved.xml": redirect(`${other.origin}/far.xml`),
      "/a": redirect("/b"),
      "/b": page(NAMELESS),
    }
    const isLetIn = ({ headers }) => headers.authorization === authorization && headers["x-key"] === "key-1234"
    const site = await serve((request) => {
      if (!isLetIn(request)) return { status: 401, headers: { "www-authenticate": "Basic" } }
      return request.path === "/near.xml" ? sitemap(`${site.origin}/a`) : routes[request.path]
    })
    const auth = { basic, headers: { "X-Key": "key-1234" } }
    const steps = [{ auth }, "crawl", { sitemap: ["/near.xml", "/moved.xml"] }, "axe"]
    const run = await audit(site, steps, { allow: [other.origin] })

    expect([run.results.status, run.paths()]).toEqual(["complete", ["/", "/b"]])
    expect(site.loads("/robots.txt").length).toBeGreaterThan(0)
    expect(site.requests.filter((request) => !isLetIn(request))).toEqual([])
    expect(["/far.png", "/far.xml", "/frame"].filter((path) => other.loads(path).length === 0)).toEqual([])
    expect(other.requests.filter(({ headers }) => headers.authorization || headers["x-key"])).toEqual([])
  })

  it("lets a Cookie header live beside the site's own cookies, and beside other headers", async () => {
    const site = await serve(({ path, headers: { cookie, "x-key": key } }) => {
      if (path === "/") return { status: 302, headers: { location: "/home", "set-cookie": "tenant=acme" } }
      return cookie === "sid=given; tenant=acme" && key ? page(NAMELESS) : { status: 403 }
    })
    const run = await audit(site, [{ auth: { headers: { Cookie: "sid=given", "X-Key": "1" } } }, "axe"])
    expect(run.occurrences()).toHaveLength(1)
  })

  it("does not try a wrong basic password on every page", async () => {
    const site = await serve(() => ({
      status: 401,
      headers: { "www-authenticate": 'Basic realm="stage"' },
      body: "No",
    }))
    const run = await audit(site, [{ auth: { basic } }, { pages: ROOMS }, "axe"])
    expect([run.paths("failed"), run.view("/hall").reason]).toEqual([ROOMS, expect.stringContaining("answered 401")])
    expect(site.requests.filter(({ headers }) => headers.authorization)).toHaveLength(1)
  })
})
