import fs from "node:fs"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test, vi } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { launch } from "../../../engine/browser/launch.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { gatewayOn, using } from "../network/networks.ts"

test.runIf(process.platform !== "win32")(
  "the browser gets no secret of the environment's, and a profile that ends with it",
  async () => {
    const { path } = await Effect.runPromise(findBrowser())
    const { at, write, read, curbcut } = workspace({ "site/index.html": page() })
    write("browser", `#!/bin/sh\nenv > "${at("env")}"\necho "$@" > "${at("arguments")}"\nexec "${path}" "$@"\n`)
    fs.chmodSync(at("browser"), 0o755)
    const env = {
      CURBCUT_BROWSER: at("browser"),
      DEPLOY_KEY: "canary",
      HTTPS_PROXY: "http://a:canary@127.0.0.1:1",
      TZ: "UTC",
    }
    expect((await curbcut(["scan", "site"], env)).code).toBe(0)
    expect(read("env")).toContain("TZ=UTC")
    expect(read("env") + read("arguments")).not.toContain("canary")
    expect(fs.existsSync(/--user-data-dir=(\S+)/.exec(read("arguments"))[1])).toBe(false)
  },
)

test("the browser resolves no name itself, so a DNS prefetch tells no name server anything", async () => {
  const [gateway, site] = [await using(gatewayOn()), await serve({ "/": page() })]
  const browser = await Effect.runPromise(launch(gateway.proxy))
  onTestFinished(() => browser.close())
  // A proxy's own name is the one that a browser with a proxy would still resolve.
  const openThrough = async (server) => (await browser.newPage({ proxy: { server } })).goto(site.origin)
  expect((await openThrough(gateway.proxy)).ok()).toBe(true)
  await expect(openThrough(gateway.proxy.replace("127.0.0.1", "localhost"))).rejects.toThrow("PROXY_CONNECTION_FAILED")
})

async function sandboxFor(uid) {
  vi.resetModules()
  const spy = vi.spyOn(process, "getuid").mockReturnValue(uid)
  onTestFinished(() => spy.mockRestore())
  return import("../../../engine/browser/sandbox.ts")
}

test.runIf(process.platform === "linux").for([
  ["is on where it works", 1000, undefined, [true, true]],
  ["is not tried for root", 0, undefined, [false, false]],
  ["is tried once where the system allows none", 1000, "No usable sandbox!", [true, false, false]],
])("the sandbox %s", async ([, uid, fault, tries]) => {
  const { withSandbox, sandboxObstacle } = await sandboxFor(uid)
  const start = vi.fn(async (hasSandbox) => hasSandbox && fault && Promise.reject(new Error(fault)))
  await withSandbox(start)
  await withSandbox(start)
  expect([start.mock.calls.flat(), sandboxObstacle() === undefined]).toEqual([tries, tries.at(-1)])
})

test.runIf(process.platform === "linux")("another fault at the start does not turn the sandbox off", async () => {
  const { withSandbox, sandboxObstacle } = await sandboxFor(1000)
  await expect(withSandbox(() => Promise.reject(new Error("Out of memory")))).rejects.toThrow("memory")
  expect(sandboxObstacle()).toBeUndefined()
})
