import fs from "node:fs"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { saveFile } from "../../engine/store/evidence.ts"
import { withStore } from "../../engine/store/store.ts"
import { linksTo, NAMELESS, page as html, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"
import { quick, startDashboard } from "./dashboard.ts"

const PATIENT = { timeout: 60_000 }
const MARKUP = '<img src=x onerror="document.title=1">'

let browser
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
})
afterAll(() => browser.close())

/** A tab, and the ways of a person who has only a keyboard. */
async function openTab(address, options) {
  const page = await browser.newPage(options)
  page.setDefaultTimeout(PATIENT.timeout)
  const faults = []
  page.on("pageerror", (error) => faults.push(error.message))
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()))
  onTestFinished(() => page.close())
  await page.goto(address)

  async function tabTo(role, name) {
    const target = page.getByRole(role, { name }).first()
    await target.waitFor()
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return
      await page.keyboard.press("Tab")
    }
    expect.unreachable(`Tab does not reach the ${role} ${name}.`)
  }
  async function use(role, name) {
    await tabTo(role, name)
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")])
  }
  const sees = (name) => page.getByRole("heading", { name }).first().waitFor()
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent)
  return { page, faults, tabTo, use, sees, focused }
}

test("by keyboard alone, a page is audited, saved as a recipe, mended, audited again and compared", async () => {
  let body = NAMELESS + `<p style="color:#ccc">${MARKUP.replace("<", "&lt;")}</p>`
  const site = await serve({ "/": () => html(body) })
  const space = workspace()
  const dashboard = await startDashboard(space)
  const { page, faults, tabTo, use, sees, focused } = await openTab(dashboard.address)

  await tabTo("textbox", "Address")
  await page.keyboard.type('my "site"')
  await use("button", "Start the audit")
  expect(await page.title()).toMatch(/^Error: /)
  await expect.poll(focused).toContain("That is not a web address")
  await page.keyboard.press("Tab")
  await page.keyboard.press("Enter")
  await expect.poll(focused).toBe("address")
  const field = page.locator("#address[aria-invalid=true][aria-describedby~=address-fault]")
  expect(await field.inputValue()).toBe('my "site"')

  await field.fill(`  127.0.0.1:${site.port}/?q=\${HOME} `)
  await page.getByLabel("Note").fill(MARKUP)
  await use("button", "Start the audit")
  await sees("Gate failed")
  const first = page.url()
  expect(await page.getByText(MARKUP).count()).toBe(1)

  await use("link", "Buttons must have discernible text")
  await page.locator(".defect[open] image[href^='data:']").first().waitFor()
  await use("link", "Back to the dashboard")
  expect(page.url()).toBe(first)
  await use("link", site.origin)
  await page.goto(first)

  await use("link", "Save as a recipe")
  await page.getByLabel("File name").fill("home")
  await use("button", "Save the recipe")
  await expect.poll(focused).toContain("Recipe saved")
  expect(space.read("home.yaml")).toContain("- screen-reader")

  body = '<input type="text">'
  await use("button", "Run the recipe")
  await sees("Gate failed")
  await use("link", "See what changed")
  expect(await page.locator("#introduced .rule").allTextContents()).toEqual(["label"])
  expect(await page.locator("#resolved .rule").allTextContents()).toEqual(["button-name", "color-contrast"])
  expect(await page.title()).toBe("Comparison: 1 introduced, 2 resolved · Curbcut")
  const picture = await dashboard.ask(await page.locator("#resolved image").first().getAttribute("href"))
  expect(picture.headers["content-type"]).toMatch(/^image\//)

  await use("link", "History")
  await use("link", `127.0.0.1:${site.port}`)
  await page.getByText("1 violation, 1 fewer than in the previous run.").waitFor()
  expect(faults).toEqual([])

  // The saved address was text, and not a variable.
  expect(new Set(site.loads("/").map(({ url }) => url.searchParams.get("q")))).toEqual(new Set(["${HOME}"]))
  const download = await dashboard.ask(`${first}/download/html`)
  expect(download.headers["content-disposition"]).toMatch(/^attachment/)
  const files = fs.readdirSync(space.folder, { recursive: true }).filter((name) => fs.statSync(space.at(name)).isFile())
  const kept = [download.body, JSON.stringify(site.requests.map(({ headers }) => headers)), ...files.map(space.read)]
  expect(kept.filter((text) => text.includes(dashboard.token))).toEqual([])

  // As the `image` option of a check stores the picture at fault.
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>document.documentElement.id = "ran"</script></svg>'
  const saving = saveFile(first.split("/").at(-1), "evidence/fault.svg", Buffer.from(svg))
  await Effect.runPromise(withStore(space.at(".curbcut"))(saving))
  await page.goto(`${first}/evidence/fault.svg`)
  expect(await page.evaluate(() => [document.documentElement.localName, document.documentElement.id, origin])).toEqual([
    "svg",
    "",
    "null",
  ])
}, 240_000)

test("an audit is watched, queued behind, cancelled, stopped by Ctrl-C and continued after a restart", async () => {
  const held = new Set()
  let isSlow = true
  const slow = ({ response }) => {
    if (!isSlow) return html()
    held.add(response.once("close", () => held.delete(response)))
    return null
  }
  const site = await serve({ "/": html(linksTo("/slow")), "/slow": slow, "/other": html() })
  const space = workspace()
  const dashboard = await startDashboard(space)
  const crawl = quick(site.origin, { crawl: "on", maxPages: "5" })
  const audit = await dashboard.begin("", crawl)
  expect(await dashboard.begin("", crawl), "a double click").toBe(audit)
  const waiting = await dashboard.begin("", quick(`${site.origin}/other`))
  expect((await dashboard.standingOf(waiting)).text).toBe("Waiting for 1 earlier audit")
  await dashboard.begin(`${waiting}/cancel`, {})

  const { page, use, sees } = await openTab(dashboard.origin + audit)
  await sees("1 of 2 visits done")
  await page.reload()
  await sees("1 of 2 visits done")
  await page.waitForResponse(/progress$/)
  await page.waitForResponse(/progress$/)
  expect(await page.getByRole("status").textContent(), "a tick is not announced").toBe("")

  await expect.poll(() => held.size, PATIENT).toBe(1)
  await use("button", "Cancel the audit")
  await sees("Cancelled")
  await page.getByText("You stopped it after 1 of 2 visits. It has no result").waitFor()
  await expect.poll(() => held.size, PATIENT).toBe(0)
  expect(site.loads("/other")).toEqual([])

  await use("button", "Continue where it stopped")
  await expect.poll(() => held.size, PATIENT).toBe(1)
  const stopped = await dashboard.stop()
  expect([stopped.code, stopped.stderr.trim().split("\n").at(-1)]).toEqual([130, expect.stringMatching(/has stopped/)])
  await page.getByRole("status").getByText("The dashboard does not answer").waitFor()
  expect(held.size).toBe(0)

  isSlow = false
  await space.curbcut(["scan", `${site.origin}/other`, "--note", "From a terminal"])
  const restarted = await startDashboard(space)
  const plain = await openTab(restarted.address, { javaScriptEnabled: false })
  await plain.page.getByText("From a terminal").waitFor()
  await plain.page.getByRole("listitem").filter({ hasText: "Unfinished" }).getByRole("link").click()
  await plain.page.getByRole("button", { name: "Continue where it stopped" }).click()
  await restarted.endOf("audits/1")
  await plain.page.getByRole("link", { name: "Look again" }).click()
  await plain.sees("Passed")
  expect(site.loads("/"), "the first page is not audited twice").toHaveLength(1)
}, 240_000)
