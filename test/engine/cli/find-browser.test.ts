import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { workspace } from "../../workspace.ts"

// Playwright reads PLAYWRIGHT_BROWSERS_PATH once, as it loads, so these tests share one folder's name.
const HOME = vi.hoisted(() => {
  const folder = `/tmp/curbcut-find-${process.pid}`
  process.env.PLAYWRIGHT_BROWSERS_PATH = folder
  return folder
})

function install(file) {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, "", { mode: 0o755 })
  return file
}

const found = (options) => Effect.runPromise(findBrowser(options)).then((browser) => browser.path)

describe.runIf(process.platform === "linux")("finding a browser", () => {
  beforeEach(() => void vi.stubEnv("PATH", HOME).stubEnv("CURBCUT_BROWSER", undefined))
  afterEach(() => {
    vi.unstubAllEnvs()
    fs.rmSync(HOME, { recursive: true, force: true })
  })

  test("each better browser is preferred to those before it", async () => {
    const whole = (await import("playwright")).chromium.executablePath()
    const shell = whole.replace(/chromium-(\d+)\/.*/, "chromium_headless_shell-$1/any-platform/chrome-headless-shell")
    const system = ["microsoft-edge", "google-chrome", "chromium", "chromium-headless-shell"]
    for (const file of [...system.map((name) => path.join(HOME, name)), whole, shell]) {
      install(file)
      expect(await found()).toBe(file)
    }
    expect(await found({ headed: true })).toBe(whole)
  })

  test("a headless shell does not do for a window", async () => {
    install(path.join(HOME, "chromium-headless-shell"))
    await expect(found({ headed: true })).rejects.toThrow("show a window")
  })

  test("with none, the error says how to get one", () => expect(found()).rejects.toThrow("curbcut doctor --install"))

  test("CURBCUT_BROWSER is a path or a command, and never falls back", async () => {
    install(path.join(HOME, "chromium"))
    const own = install(path.join(HOME, "my browser"))
    const { at, folder } = workspace({ "plain.txt": "" })
    for (const value of [own, "my browser"]) {
      vi.stubEnv("CURBCUT_BROWSER", value)
      expect(await found()).toBe(own)
    }
    for (const value of [at("absent"), at("plain.txt"), folder]) {
      vi.stubEnv("CURBCUT_BROWSER", value)
      await expect(found()).rejects.toThrow("not an executable file")
    }
  })
})
