import { expect, test } from "vitest"
import { parse } from "yaml"
import { openReport } from "./open-report.ts"
import { tracked } from "./tracked.ts"

const rules = (page, within = "main") => page.locator(`${within} .defect .rule`).allTextContents()
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value)
const words = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim())

test("what is new leads, by way of its new occurrence, and the rest stand apart", async () => {
  const page = await openReport(tracked)
  expect(await words(page.locator(".standing li"))).toEqual([
    "1 new",
    "3 known",
    "1 waived",
    "1 fixed",
    "1 not checked",
  ])
  expect((await words(page.locator("section > h2"))).slice(0, 6)).toEqual([
    "New violations 1",
    "Known violations 3",
    "Waived 1",
    "Needs a person 1",
    "Fixed 1",
    "Not checked 1",
  ])
  expect(await page.locator("#new .which").innerText()).toContain("#menu button.close")
  expect(await page.locator("#new .picture").innerText()).toBe("Another occurrence: header button.cart")
  expect((await words(page.locator("#new .place .badge"))).slice(0, 2)).toEqual(["new", "known"])
  expect(await page.locator("#waived .why").textContent()).toBe("Waived until 2026-06-30: The vendor's widget.")
  const targets = await page.locator('a[href^="#"]').evaluateAll((all) => all.map((link) => link.hash))
  for (const target of new Set(targets)) expect(await page.locator(target).count(), target).toBe(1)
})

test("a defect gives the steps to reproduce it, in words and as YAML to copy", async () => {
  const page = await openReport(tracked, { permissions: ["clipboard-read", "clipboard-write"] })
  expect(await words(page.locator("#new .reproduce li"))).toEqual([
    "Use iphone (390 × 664), as member",
    'Set tour to "seen" in local storage',
    "Go to /cart",
    'Click the button "Account: me"',
  ])
  await page.locator("#new").getByRole("button", { name: "Copy" }).press("Enter")
  await page.getByRole("button", { name: "Copied" }).waitFor()
  const { actions } = tracked.views.find(({ explored }) => explored)
  expect(parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual([
    { state: { name: "Account menu", pages: ["/cart"], devices: ["iphone"], users: ["member"], do: actions } },
  ])
  expect(await words(page.locator("#states summary"))).toContain(
    "Explored Account menu /cart · iphone as member 1 violation",
  )
})

test("what a page named stays text in the YAML, and is not read as a variable", async () => {
  const views = tracked.views.map((view) => (view.explored ? { ...view, state: "Pay ${TOTAL}" } : view))
  const page = await openReport({ ...tracked, views })
  expect(parse(await page.locator("#new .yaml code").textContent())[0].state.name).toBe("Pay $${TOTAL}")
})

test("the status, the device and the state filter places, and must hold in one view", async () => {
  const page = await openReport(tracked)
  await choose(page, "Status", "new")
  expect(await words(page.locator("#new .place .selector"))).toEqual(["#menu button.close"])
  await page.getByRole("button", { name: "Clear filters" }).click()
  await choose(page, "Device", "iphone")
  expect(await rules(page)).toEqual(["button-name"])
  await choose(page, "State", "search")
  expect(await rules(page)).toEqual([])
})

test("the user filter is offered when defects have several users", async () => {
  expect(await (await openReport(tracked)).getByRole("combobox", { name: "User" }).count()).toBe(0)
  const page = await openReport({ ...tracked, views: tracked.views.map((view) => ({ user: "visitor", ...view })) })
  await choose(page, "User", "member")
  expect(await words(page.locator(".place:visible .selector"))).toEqual(["#menu button.close"])
})

test("a journey is a strip of its stages, and a failed action has its screenshot", async () => {
  const page = await openReport(tracked)
  expect(await words(page.locator(".strip li"))).toEqual(["basket /cart", "pay Failed", "Not reached receipt Failed"])
  const picture = page.getByRole("button", { name: "screenshot of the page where it stopped" })
  const small = await picture.boundingBox()
  await picture.press("Enter")
  expect((await picture.boundingBox()).width).toBeGreaterThan(small.width)
})

test("criteria lead to their defects, and those that nothing tested are left to a person", async () => {
  const page = await openReport(tracked)
  expect(await words(page.locator(".criteria tbody tr"))).toEqual([
    "1.1.1 Non-text Content A 1 0 0",
    "1.4.3 Contrast (Minimum) AA 1 1 0",
    "4.1.2 Name, Role, Value A 1 0 0",
    "2.4.2 Page Titled A 0 0 1",
  ])
  // WCAG 2.2 has 55 criteria at levels A and AA.
  expect(await page.locator(".untested li").count()).toBe(55 - 4)
  expect(await page.locator("#passed code").allTextContents()).toEqual(["document-title"])
  await page.getByRole("link", { name: "of 1.1.1: show the violations" }).click()
  expect(await rules(page)).toEqual(["image-alt"])
})

test("the trend is also given in words, and marks runs that were incomplete", async () => {
  const page = await openReport(tracked)
  expect(await page.locator("#trend .lede").innerText()).toBe("5 violations, 2 fewer than in the previous run.")
  expect(await page.getByRole("img", { name: "oldest first: 9; 5 (incomplete); 7; 5 (incomplete)" }).count()).toBe(1)
  expect(await page.locator("#trend tbody tr").nth(1).textContent()).toContain("release 2")
})

test("a filtered report does not pose as the run's", async () => {
  const page = await openReport({
    ...tracked,
    defects: [],
    filter: { rules: ["label"], impacts: [], pages: [], of: 6 },
  })
  expect(await page.title()).toMatch(/^Filtered report/)
  expect(await page.locator(".verdict").innerText()).toContain("The verdict of the whole run: Gate failed.")
  expect(await page.locator("#new").innerText()).toContain("No new violation matches this report's filter.")
  expect(await page.locator("#criteria").count()).toBe(0)
})
