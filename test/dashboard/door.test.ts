import fs from "node:fs"
import { expect, test } from "vitest"
import { serve } from "../sites.ts"
import { workspace } from "../workspace.ts"
import { quick, startDashboard } from "./dashboard.ts"

test("only a request with the right Host, Origin and token gets in", async () => {
  const site = await serve({})
  const { ask, address, origin, port, token } = await startDashboard(workspace())
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/)
  const form = quick(site.origin)
  const refused = {
    "no token": ["/"],
    "a wrong token": [`/${"0".repeat(token.length)}/history`],
    "the start of the token": [`/${token.slice(0, -1)}/`],
    "a form with no token": ["/", { form }],
    "another name for this machine": ["", { headers: { host: `rebound.example:${port}` } }],
    "a form from that name": ["", { form, headers: { host: "rebound.example", origin: "http://rebound.example" } }],
    "a form from another port": ["", { form, headers: { origin: site.origin } }],
    "a form from a sandbox": ["", { form, headers: { origin: "null" } }],
    "a form from nowhere": ["", { form, headers: {} }],
    "another site's fetch": ["history", { headers: { origin: site.origin } }],
    "another port's frame": ["", { headers: { "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe" } }],
  }
  for (const [name, request] of Object.entries(refused)) {
    const { status, body } = await ask(...request)
    expect([status, body.includes(token)], name).toEqual([403, false])
  }

  const { status, headers } = await ask("", { headers: { host: `localhost:${port}` } })
  expect([status, headers["set-cookie"], headers["referrer-policy"]]).toEqual([200, undefined, "same-origin"])
  expect((await ask(`/${token}`)).status).toBe(200)
  for (const path of ["nothing", "runs/none", "runs/none/report", "audits/1", "site?name=none", "runs/%E0/recipe"]) {
    expect((await ask(path)).status, path).toBe(404)
  }

  // What a run is given is stored, so the token is taken in no field.
  for (const fields of [quick(address), quick(site.origin, { note: address })]) {
    expect((await ask("", { form: fields })).body).toContain("dashboard’s private address")
  }
  expect((await ask("recipes", { form: { recipe: "../other.yaml" } })).body).toContain("no longer in this folder")
  expect((await ask("", { form: quick(site.origin, { note: "x".repeat(100_000) }) })).status).toBe(413)
  expect(site.requests).toEqual([])
})

test("a busy port is an error that says how to go on", async () => {
  const { port } = await serve({})
  const { code, stderr } = await workspace().curbcut(["dashboard", "--port", String(port)])
  expect([code, stderr]).toEqual([
    1,
    `Another program uses port ${port}. Give another --port, or none: a free one is taken.\n`,
  ])
})

// The browser here is a script that notes its address: xdg-open starts whatever BROWSER names.
test.runIf(process.platform === "linux")("--show gives the browser an address that works once", async () => {
  const space = workspace({ "browser.sh": '#!/bin/sh\necho "$1" > opened.tmp && mv opened.tmp opened\n' })
  fs.chmodSync(space.at("browser.sh"), 0o755)
  const env = { BROWSER: space.at("browser.sh"), XDG_CURRENT_DESKTOP: "X-Generic", DISPLAY: "", WAYLAND_DISPLAY: "" }
  const { ask, token } = await startDashboard(space, ["--show"], env)
  await expect.poll(() => space.exists("opened"), { timeout: 30_000 }).toBe(true)
  const invitation = space.read("opened").trim()
  expect(invitation).not.toContain(token)
  expect((await ask(invitation)).headers.location).toBe(`/${token}/`)
  expect((await ask(invitation)).status).toBe(403)
})
