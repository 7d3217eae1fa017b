import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import * as Effect from "effect/Effect"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import which from "which"
import { findBrowser } from "../../../engine/browser/find.ts"
import { keepOutOfGit } from "../../../engine/cli/git-ignore.ts"
import { club } from "../../club.ts"
import { page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const git = ({ folder }, ...words) => execFileSync("git", words, { cwd: folder, encoding: "utf8", stdio: "pipe" })

function repository(files) {
  const folder = workspace(files)
  git(folder, "init")
  return folder
}

describe("before any window opens", () => {
  it.runIf(process.platform === "linux")("says that there is no display", async () => {
    const words = ["login", "localhost:3000", "--save", "login.json"]
    const { code, stderr } = await workspace().curbcut(words, { DISPLAY: "", WAYLAND_DISPLAY: "" })
    expect([code, stderr]).toEqual([1, expect.stringContaining("no display")])
  })

  it.each([
    ["localhost:3000", "tracked.json", "git tracks tracked.json"],
    ["localhost:3000", ".git", "cannot be the login's file"],
    ["ftp://localhost", "login.json", "Start it with https://"],
  ])("refuses %s --save %s", async (url, file, message) => {
    const folder = repository({ "tracked.json": "{}" })
    git(folder, "add", "tracked.json")
    const { code, stderr } = await folder.curbcut(["login", url, "--save", file])
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)])
  })
})

it.each(["login.json", "[a] b.json", "#!.json"])("keeps %s out of git, and lists it once", (name) => {
  const folder = repository({ ".gitignore": "dist", [name]: "{}" })
  expect([keepOutOfGit(folder.at(name)), keepOutOfGit(folder.at(name))]).toEqual([folder.at(".gitignore"), undefined])
  expect(git(folder, "status", "--short")).toBe("?? .gitignore\n")
  expect(folder.read(".gitignore")).toMatch(/^dist\n/)
})

const whole = await Effect.runPromise(Effect.orElseSucceed(findBrowser({ headed: true }), () => undefined))
const canShowWindows = whole && !whole.path.includes("headless") && which.sync("Xvfb", { nothrow: true })

describe.runIf(canShowWindows)("in a window", () => {
  async function display() {
    const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] })
    onTestFinished(() => void server.kill())
    const [number] = await once(server.stdout, "data")
    return { DISPLAY: `:${String(number).trim()}` }
  }

  /** The page stands in for the person: it signs in, and says so a while later. */
  const ENTRANCE = {
    headers: { "set-cookie": "sid=saved; HttpOnly" },
    body: page(`<script>
      localStorage.local = "one"
      sessionStorage.session = "two"
      const opening = indexedDB.open("app")
      opening.onupgradeneeded = () => opening.result.createObjectStore("keys").put("three", "token")
      opening.onsuccess = () => setTimeout(() => fetch("/signed-in"), 2000)
    </script>`),
  }

  async function expectSaved(folder, site) {
    expect(fs.statSync(folder.at("login.json")).mode & 0o777).toBe(0o600)
    expect(git(folder, "status", "--short")).toBe("?? .gitignore\n")
    const saved = JSON.parse(folder.read("login.json"))
    const storage = { localStorage: [{ value: "one" }], sessionStorage: [{ value: "two" }] }
    expect(saved).toMatchObject({ format: 1, visited: [site.origin], cookies: [{ name: "sid" }], origins: [storage] })
    expect(JSON.stringify(saved.origins[0].indexedDB)).toContain("three")
  }

  it("saves on Enter a login that only its owner can read, and that a run can use", async () => {
    const site = await club({ routes: { "/enter": ENTRANCE } })
    const folder = repository({ "login.json": "readable by all" })
    const { child, done } = folder.start(["login", `${site.origin}/enter`, "--save", "login.json"], await display())
    await vi.waitUntil(() => site.loads("/signed-in").length > 0 || child.exitCode !== null, { timeout: 90_000 })
    child.stdin.write("\n")
    expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining("Saved 1 cookie") })
    await expectSaved(folder, site)
    const run = await folder.audit(site, [{ auth: { session: "login.json" } }, { pages: ["/hall"] }, "axe"])
    expect(run.occurrences()).toHaveLength(1)
  })

  it.runIf(which.sync("xdotool", { nothrow: true }))("saves when the window is closed, with no terminal", async () => {
    const site = await club({ routes: { "/enter": ENTRANCE } })
    const folder = repository()
    const env = await display()
    const { child, done } = folder.start(["login", `${site.origin}/enter`, "--save", "login.json"], env)
    child.stdin.end()
    await vi.waitUntil(() => site.loads("/signed-in").length > 0, { timeout: 90_000 })
    const closeWindow = ["mousemove", "400", "400", "click", "1", "key", "ctrl+shift+w"]
    execFileSync("xdotool", closeWindow, { env: { ...process.env, ...env } })
    expect((await done).code).toBe(0)
    await expectSaved(folder, site)
  })

  it("saves nothing if nobody has signed in", async () => {
    const folder = workspace()
    const { child, done } = folder.start(["login", (await club()).origin, "--save", "login.json"], await display())
    child.stdin.write("\n")
    expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining("nothing was saved") })
    expect(folder.exists("login.json")).toBe(false)
  })

  it.runIf(which.sync("chromium-headless-shell", { nothrow: true }))("refuses a browser without windows", async () => {
    const env = { ...(await display()), CURBCUT_BROWSER: "chromium-headless-shell" }
    const { code, stderr } = await workspace().curbcut(["login", (await club()).origin, "--save", "login.json"], env)
    expect([code, stderr]).toEqual([1, expect.stringContaining("it is headless")])
  })
})
