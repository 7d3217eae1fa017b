import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import path from "node:path"
import { text } from "node:stream/consumers"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { expect, onTestFinished, test, vi } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { serveFolder } from "../../../engine/site/folder.ts"
import { checkRoot } from "../../../engine/site/root.ts"
import { workspace } from "../../workspace.ts"
import { acquire, using } from "../network/networks.ts"

/** Serves the `site` folder of a workspace. `get` sends its path as written, where `fetch` would tidy it. */
async function served(files) {
  const { at } = workspace(files)
  const origin = await using(serveFolder(at("site")))
  async function get(address, options = {}) {
    const [response] = await once(http.request(origin, { path: address, ...options }).end(), "response")
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }
  return { at, origin, get }
}

const refusal = (folder) => Effect.runPromise(Effect.flip(checkRoot(folder))).then((error) => error.message)

test("a page is served by its name, without its extension, and as a directory's index", async () => {
  const names = [
    "index.html",
    "about.html",
    "v1.2.html",
    "blog.html",
    "blog/post.html",
    "docs/index.html",
    "é #1%.html",
  ]
  const { get } = await served(Object.fromEntries(names.map((name) => [`site/${name}`, name])))
  const addresses = ["/?a=1", "/about", "/v1.2", "/blog", "/blog/post.html", "/docs/", "/%C3%A9%20%231%25.html"]
  expect(await Promise.all(addresses.map(async (address) => (await get(address)).body))).toEqual(names)
})

test("a directory redirects to its slash, with its query, on this host", async () => {
  const { get } = await served({ "site/docs/index.html": "" })
  expect(await get("/docs?a=1")).toMatchObject({ status: 301, headers: { location: "/docs/?a=1" } })
  expect((await get("//docs")).headers.location).toBe("/docs/")
})

test("what is missing is a 404 with a body, no directory is listed, and a broken address is a 400", async () => {
  const { get } = await served({ "site/docs/a.html": "" })
  for (const address of ["/gone", "/docs/", "/docs/a.html/", `/${"x".repeat(5000)}`]) {
    expect(await get(address)).toMatchObject({ status: 404, body: "Not Found" })
  }
  for (const address of ["/%", "/docs/a.html%00", "*"]) expect((await get(address)).status).toBe(400)
})

test("nothing outside the folder, and no dotfile, is given up", async () => {
  const secrets = ["secret.html", "site-old/index.html", "site/.env", "site/.git/config", "site/.draft.html"]
  const { at, get } = await served(Object.fromEntries(secrets.map((name) => [name, "SECRET"])))
  const links = { "out.html": "secret.html", "index.html": "secret.html", old: "site-old", env: "site/.env" }
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(at(target), at(`site/${name}`))
  const upwards = ["/../", "/%2e%2e/", "/..%2f", "/%2e%2e%2f", "/..%5c", "/old/../"].map((up) => `${up}secret.html`)
  const hidden = ["/.env", "/%2eenv", "/.git/config", "/.git", "/.draft"]
  for (const address of [...upwards, ...hidden, "/out.html", "/out", "/", "/old", "/old/", "/env"]) {
    expect(await get(address), address).toMatchObject({ status: 404, body: "Not Found" })
  }
})

test("a link that stays inside is followed, and the folder may itself be a link into a dot folder", async () => {
  const { at } = workspace({ ".build/v2/index.html": "two" })
  fs.symlinkSync(at(".build"), at("site"))
  fs.symlinkSync("v2", at(".build/latest"))
  expect(await (await fetch(`${await using(serveFolder(at("site")))}/latest/`)).text()).toBe("two")
})

test("only GET and HEAD are answered, and only for the loopback address", async () => {
  const { get } = await served({ "site/index.html": "home" })
  expect(await get("/", { method: "HEAD" })).toMatchObject({ status: 200, body: "" })
  expect(await get("/", { method: "POST" })).toMatchObject({ status: 405, headers: { allow: "GET, HEAD" } })
  expect(await get("/", { headers: { host: "rebound.test" } })).toMatchObject({ status: 403, body: "Forbidden" })
})

test("subresources may be cached for the run", async () => {
  const { headers } = await (await served({ "site/a.css": "" })).get("/a.css")
  expect(headers["content-type"]).toMatch(/^text\/css/)
  expect(headers["cache-control"]).toMatch(/max-age=86400, immutable/)
})

test("a browser reads a page in the encoding that it declares, else as UTF-8", async () => {
  const title = "<title>café</title>"
  const pragma = '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=ISO-8859-1">'
  const files = {
    "site/plain.html": title,
    "site/bom.html": `\uFEFF${title}`,
    "site/commented.html": `<!-- <meta charset="koi8-r"> -->${title}`,
    "site/wide.html": Buffer.from(`\uFEFF${title}`, "utf16le"),
    "site/meta.html": Buffer.from(`<meta charset=windows-1252>${title}`, "latin1"),
    "site/PRAGMA.HTM": Buffer.from(pragma + title, "latin1"),
    "site/late.html": Buffer.from(`<!--${" ".repeat(3000)}-->${pragma}${title}`, "latin1"),
  }
  const { origin } = await served(files)
  const browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
  onTestFinished(() => browser.close())
  const tab = await browser.newPage()
  for (const name of Object.keys(files)) {
    await tab.goto(`${origin}/${path.basename(name)}`)
    expect(await tab.title(), name).toBe("café")
  }
})

test("the server and its connections end with the scope", async () => {
  const { value: origin, close } = await acquire(serveFolder(workspace({ "index.html": "" }).folder))
  const [response] = await once(http.get(origin), "response")
  const closed = once(response.socket, "close")
  response.resume()
  await close()
  await expect(closed).resolves.toBeDefined()
})

test("the root, the home folder and system folders are refused, by any name, but not folders beneath them", async () => {
  const { at } = workspace({ "home/site/index.html": "" })
  vi.stubEnv("HOME", at("home"))
  onTestFinished(() => void vi.unstubAllEnvs())
  fs.symlinkSync(at("home"), at("link"))
  expect(await refusal("/")).toContain("the root of the file system")
  expect(await refusal("/usr/")).toContain("a system folder")
  expect(await refusal(at("link"))).toContain("your home folder")
  expect(await Effect.runPromise(checkRoot(at("home/site"), false))).toEqual({ root: at("home/site") })
})

test("a root that is missing, or a file, is a clear error", async () => {
  const { at } = workspace({ "page.html": "" })
  expect(await refusal(at("dist"))).toContain(`${at("dist")} cannot be served: there is no such folder`)
  expect(await refusal(at("page.html"))).toContain("it is not a folder")
})
