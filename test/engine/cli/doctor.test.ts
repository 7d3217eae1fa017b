import fs from "node:fs"
import { expect, test } from "vitest"
import { serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const statuses = ({ stdout }) => Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status]))

test("doctor finds the defect in a known-bad page, and leaves nothing behind", async () => {
  const { curbcut, folder } = workspace()
  const { code, stdout } = await curbcut(["doctor"], { TMPDIR: folder })
  expect(stdout).toMatch(/^ok +audit .*button-name/m)
  expect(stdout).toMatch(process.getuid?.() === 0 ? /^warning +sandbox .* is off: .*root/m : /sandbox is (on|off: )/)
  expect(code).toBe(0)
  expect(fs.readdirSync(folder)).toEqual([])
})

test("a wrong CURBCUT_BROWSER fails, though another browser is there", async () => {
  const run = await workspace().curbcut(["doctor", "--json"], { CURBCUT_BROWSER: "./absent" })
  expect(run.code).toBe(1)
  expect(statuses(run)).toEqual({ node: "ok", folder: "ok", browser: "failed", audit: "skipped" })
})

test("a program that is no browser fails the audit", async () => {
  const run = await workspace().curbcut(["doctor", "--json"], { CURBCUT_BROWSER: process.execPath })
  expect(run.code).toBe(1)
  expect(statuses(run)).toMatchObject({ browser: "ok", audit: "failed" })
})

test("a file in the state folder's place fails", async () => {
  const run = await workspace({ ".curbcut": "" }).curbcut(["doctor", "--json"], { CURBCUT_BROWSER: "./absent" })
  expect(statuses(run).folder).toBe("failed")
})

test.runIf(process.platform === "linux")(
  "--install downloads a browser, and says what else to do if it cannot",
  async () => {
    const mirror = await serve({})
    const { curbcut, at } = workspace()
    const bare = { PATH: at("bin"), CURBCUT_BROWSER: "", PLAYWRIGHT_BROWSERS_PATH: at("browsers") }
    const run = await curbcut(["doctor", "--install", "--json"], {
      ...bare,
      PLAYWRIGHT_DOWNLOAD_HOST: mirror.origin,
      no_proxy: "*",
      npm_config_no_proxy: "*",
    })
    expect(mirror.requests[0].path).toContain("headless-shell")
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("apt-get install") })
    expect(statuses(run).browser).toBe("failed")
  },
)
