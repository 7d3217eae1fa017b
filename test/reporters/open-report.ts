import fs from "node:fs"
import { createRequire } from "node:module"
import os from "node:os"
import path from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { build } from "rolldown"
import { afterAll, beforeAll, expect, onTestFinished } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { embed } from "../../scripts/embed.ts"
import { workspace } from "../workspace.ts"

// Vitest empties every imported stylesheet, so the reporter is bundled here as the build bundles it.
const input = fileURLToPath(new URL("../../reporters/html/render.ts", import.meta.url))
const { output } = await build({ input, platform: "node", plugins: [embed], write: false })
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-test-"))
fs.writeFileSync(path.join(folder, "render.mjs"), output[0].code)
export const { renderHtml } = createRequire(import.meta.url)(path.join(folder, "render.mjs"))
fs.rmSync(folder, { recursive: true })

let browser
beforeAll(async () => {
  const found = await Effect.runPromise(findBrowser())
  browser = await chromium.launch({ executablePath: found.path })
})
afterAll(() => browser.close())

export const evidence = (file) => fs.readFileSync(new URL(file, import.meta.url))

/** Opens the report from disk. The test fails if the report logs an error, breaks its policy or makes a request. */
export async function openReport(results, { hash = "", ...options } = {}) {
  const url = pathToFileURL(workspace({ "report.html": renderHtml(results, { evidence }) }).at("report.html")).href
  const page = await browser.newPage(options)
  const faults = []
  page.on("pageerror", (error) => faults.push(error.message))
  page.on("console", (message) => faults.push(message.text()))
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(faults).toEqual([])
  })
  await page.goto(url + hash)
  return page
}
