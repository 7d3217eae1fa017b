import path from "node:path"
import { AxeBuilder } from "@axe-core/playwright"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { chromium } from "playwright"
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { serveFolder } from "../../engine/site/folder.ts"
import { selectRules } from "../../steps/axe/rule-set.ts"

// What the shop's README says of the parts that its recipe does not reach.

const IN_PLAIN_SIGHT = [
  "aria-meter-name",
  "color-contrast",
  "heading-order",
  "image-alt",
  "image-redundant-alt",
  "label",
  "link-name",
  "select-name",
  "svg-img-alt",
]
const SHOP = path.resolve(import.meta.dirname, "../../recipes/demo/shop")
const scope = Scope.makeUnsafe()
let origin
let browser

beforeAll(async () => {
  origin = await Effect.runPromise(serveFolder(SHOP).pipe(Scope.provide(scope)))
  browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
})

afterAll(async () => {
  await browser?.close()
  await Effect.runPromise(Scope.close(scope, Exit.void))
})

async function open(address, viewport = { width: 1280, height: 800 }) {
  const context = await browser.newContext({ baseURL: origin, viewport })
  onTestFinished(() => context.close())
  const page = await context.newPage()
  await page.goto(address)
  return page
}

async function furtherViolations(page) {
  const rules = selectRules("wcag22aa", { bestPractices: true })
  const { violations } = await new AxeBuilder({ page }).withRules(rules).analyze()
  return violations.map(({ id }) => id).filter((id) => !IN_PLAIN_SIGHT.includes(id))
}

const press = (page, name) => page.getByRole("button", { name }).click()
const follow = (page, name) => page.getByRole("link", { name }).click()

async function signIn(page, password) {
  await page.getByLabel("Email").fill("demo@example.com")
  await page.getByLabel("Password").fill(password)
  await press(page, "Sign in")
}

test("on a phone, the menu opens from a button with no name", async () => {
  const page = await open("/", { width: 390, height: 844 })
  expect(await furtherViolations(page)).toEqual(["button-name"])
  await page.locator(".menu-button").click()
  await follow(page, "Help")
  await page.waitForURL("/help/")
})

test("the size guide is a dialog with a misspelt attribute", async () => {
  const page = await open("/products/tarn/")
  await press(page, "Size guide")
  expect(await furtherViolations(page)).toEqual(["aria-valid-attr"])
  await press(page, "Close")
  expect(await page.getByRole("dialog").count()).toBe(0)
})

test("search suggestions hold links, and can be chosen by keyboard", async () => {
  const page = await open("/")
  await page.getByLabel("Search").fill("boots")
  await page.getByRole("listbox").waitFor()
  expect(await furtherViolations(page)).toEqual(["nested-interactive"])
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key)
  await page.waitForURL("/products/tarn/")
})

test("the account's pages and menu are there only between signing in and signing out", async () => {
  const page = await open("/sign-in/")
  await signIn(page, "wrong")
  expect(await page.getByRole("alert").textContent()).toContain("do not match")
  expect(await page.locator("#account-menu").count()).toBe(0)

  await signIn(page, "muddy-boots")
  await page.locator("#account-menu").getByRole("link", { name: "Orders" }).click()
  await page.waitForURL("/account/orders/")
  expect(await furtherViolations(page)).toEqual(["empty-table-header"])

  await follow(page, "Sign out")
  await page.waitForURL("/sign-out/")
  for (const address of ["/account/", "/account/orders/"]) {
    await page.goto(address, { waitUntil: "commit" })
    await page.getByRole("heading", { name: "Sign in" }).waitFor()
    expect(page.url()).toBe(`${origin}/sign-in/`)
  }
})

test("a pair of boots can be bought", async () => {
  const page = await open("/products/bothy/")
  await press(page, "Add to basket")
  expect(await page.getByRole("status").textContent()).toBe("1 item added")
  await follow(page, "Basket 1")
  await follow(page, "Go to checkout")
  await page.waitForURL("/checkout/")
  expect(await page.locator(".total").textContent()).toContain("£150")
  const fields = { "Full name": "Demo", Email: "demo@example.com", Address: "1 Hill Road", Postcode: "AB1 2CD" }
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text)
  await press(page, "Place order")
  await page.waitForURL("/thanks")
  expect(await furtherViolations(page)).toEqual([])
})
