import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { expect, onTestFinished, test, vi } from "vitest"
import { Lane } from "../../../engine/browser/lane.ts"
import { keepBrowserWarm } from "../../../engine/browser/warm.ts"
import { startRun } from "../../../engine/run/run.ts"
import { builtIns } from "../../../entry/built-ins.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

async function warmBrowser(files = {}, idle = "10 minutes") {
  const space = workspace(files)
  const scope = Effect.runSync(Scope.make())
  const opened = vi.spyOn(Lane, "open")
  onTestFinished(async () => {
    await Effect.runPromise(Scope.close(scope, Exit.void))
    opened.mockRestore()
  })
  const warmly = await Effect.runPromise(Scope.provide(keepBrowserWarm(idle), scope))
  async function scan(site, steps = ["axe"]) {
    const source = { inline: { version: 1, site, steps }, folder: space.folder }
    const settings = { builtIns, stateFolder: space.at(".curbcut"), out: space.at("out") }
    const { results } = await Effect.runPromise(warmly(startRun(source, settings)))
    expect(results.status, JSON.stringify([results.gaps, results.views])).toBe("complete")
    return results.defects.filter(({ kind }) => kind === "violation").map(({ rule }) => rule)
  }
  const browsers = () => [...new Set(opened.mock.calls.map(([browser]) => browser))]
  return { ...space, scan, opened, browsers }
}

const ASSETS = '<link rel="stylesheet" href="a.css"><script defer src="a.js"></script>'

test("a mended stylesheet and script are seen by the next run, on the same lane", async () => {
  const { scan, write, opened } = await warmBrowser({
    "site/index.html": page("<p>Some text</p>", ASSETS),
    "site/a.css": "p { color: #ccc }",
    "site/a.js": 'document.querySelector("main").append(document.createElement("img"))',
  })
  expect((await scan("site")).sort()).toEqual(["color-contrast", "image-alt"])
  write("site/a.css", "p { color: #111 }")
  write("site/a.js", "")
  expect(await scan("site")).toEqual([])
  expect(opened).toHaveBeenCalledTimes(1)
})

test("no cookie, storage or permanent redirect reaches the next run, and a lane with a login is not kept", async () => {
  const script = `<script>
    new Image().src = "/seen?" + [localStorage.length, sessionStorage.length, document.cookie]
    localStorage.a = sessionStorage.a = document.cookie = "a=1"
  </script><img alt="" src="/moved">`
  const site = await serve({
    "/": { headers: { "set-cookie": "b=2; HttpOnly" }, body: page(script) },
    "/moved": { status: 301, headers: { location: "/gone" } },
  })
  const { scan, opened } = await warmBrowser()
  await scan(site.origin)
  await scan(site.origin)
  expect(site.loads("/seen").map(({ url }) => url.search)).toEqual(["?0,0,", "?0,0,"])
  expect(site.loads("/").filter(({ headers }) => headers.cookie)).toEqual([])
  expect(site.loads("/moved")).toHaveLength(2)
  expect(opened).toHaveBeenCalledTimes(1)

  const signedIn = [{ auth: { headers: { "X-Token": "secret-token" } } }, "axe"]
  await scan(site.origin, signedIn)
  await scan(site.origin, signedIn)
  expect(opened).toHaveBeenCalledTimes(3)
})

test("a browser that has crashed is replaced, and one that idles is closed", async () => {
  const { scan, browsers } = await warmBrowser({ "site/index.html": page() }, "3 seconds")
  await scan("site")
  const { processInfo } = await (await browsers()[0].newBrowserCDPSession()).send("SystemInfo.getProcessInfo")
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL")
  await expect.poll(() => browsers()[0].isConnected(), { timeout: 30_000 }).toBe(false)
  await scan("site")
  expect(browsers()).toHaveLength(2)
  await expect.poll(() => browsers()[1].isConnected(), { timeout: 30_000 }).toBe(false)
})
