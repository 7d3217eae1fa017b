import axe from "axe-core"
import { expect, test } from "vitest"
import { openReport, renderHtml } from "./open-report.ts"
import { brokenOff, clean, defect, incomplete, large, occurrence, resultsOf, saying, shop, view } from "./results.ts"
import { tracked } from "./tracked.ts"

const openAll = (page) => page.locator("details").evaluateAll((all) => all.forEach((each) => (each.open = true)))
const rules = (page) => page.locator(".defect .rule").allTextContents()
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label })
const PHONE = { width: 320, height: 640 }

test.each([
  ["Passed", clean, "The checks found no violation."],
  ["Gate failed", shop, "Buttons must have discernible text"],
  ["Incomplete", incomplete, "the audit is not whole"],
  ["The run broke off", brokenOff, "the audit is not whole"],
])("the report leads with %s", async (title, results, violations) => {
  const page = await openReport(results)
  expect(await page.locator("h2").first().innerText()).toBe(title)
  expect(await page.locator("#violations").innerText()).toContain(violations)
  expect(await page.locator("footer").innerText()).toContain("Automated checks find only some barriers")
})

test.each([
  ["of every section", tracked, "light"],
  ["of every section", tracked, "dark"],
  ["on a phone", tracked, "light", PHONE],
  ["on a phone", tracked, "dark", PHONE],
  ["that passed", clean, "light"],
  ["that passed", clean, "dark"],
  ["that is incomplete", incomplete, "light"],
  ["that is incomplete", incomplete, "dark"],
  ["that broke off", brokenOff, "light"],
])("axe finds nothing in a report %s (case %#)", async (_, results, colorScheme, viewport) => {
  const page = await openReport(results, { colorScheme, viewport })
  await openAll(page)
  await page.evaluate(axe.source)
  const found = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }))
  expect(found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([])
  expect(found.passes.map(({ id }) => id)).toContain("color-contrast")
})

test.each([
  ["however long a page's words are", saying("w".repeat(300))],
  ["in any section", tracked],
])("nothing is cut off on a narrow phone, %s", async (_, results) => {
  const page = await openReport(results, { viewport: PHONE })
  await openAll(page)
  const overflowing = await page
    .locator("html, .panel")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className))
  expect(overflowing).toEqual([])
})

test("without script, the evidence, the advice and what was not audited are all there", async () => {
  const page = await openReport(shop, { javaScriptEnabled: false })
  await page.locator("#violations summary", { hasText: "color-contrast" }).click()
  const text = await page.locator("main").innerText()
  for (const expected of [
    '<button class="cart">',
    "html > body > header.site > nav > button.cart",
    "name (none)",
    "WCAG 4.1.2 Name, Role, Value level\u00a0A",
    "19 occurrences on 9 pages",
    "desktop, iphone, desktop (search)",
    "4 more in results.json",
    "2.32:1",
    "The server answered 503",
    "/sitemap-blog.xml answered 500",
    "No button is named Pay.",
    "A request to /events never ended.",
  ]) {
    expect(text).toContain(expected)
  }
  expect(await page.getByRole("listitem").getByText("Element has no title attribute").count()).toBe(1)
  expect(
    await page.locator("#violations").getByRole("link", { name: "1.4.3 Contrast (Minimum)" }).getAttribute("href"),
  ).toBe("https://www.w3.org/WAI/WCAG22/Understanding/contrast-minimum.html")
  expect(await page.getByRole("search").count()).toBe(0)
})

test("pictures are inside the file, and the outline surrounds the element", async () => {
  const page = await openReport(shop)
  await openAll(page)
  expect(await page.locator("img").evaluate((image) => image.naturalWidth)).toBe(240)
  const picture = await page.locator(".picture image").first().boundingBox()
  const outline = await page.locator(".picture .outline").first().boundingBox()
  expect(outline.x + outline.width / 2 - picture.x).toBeCloseTo(412 + 44 / 2, 0)
  expect(outline.y + outline.height / 2 - picture.y).toBeCloseTo(12 + 40 / 2, 0)
  expect(await page.getByRole("img", { name: "Letters in #aaaaaa on #ffffff" }).isVisible()).toBe(true)
})

test("markup is shown without the indent that it had in the page", async () => {
  const home = view("/")
  const html = "<ul>\n        <li>One</li>\n      </ul>"
  const page = await openReport(resultsOf([home], [defect("d", [occurrence(home, "ul", { html })])]))
  expect(await page.locator(".evidence pre").textContent()).toBe("<ul>\n  <li>One</li>\n</ul>")
})

test("a picture that is missing, or past the budget, is named instead", () => {
  const named = (html) => html.match(/<code>evidence\/\w+\.png/g)?.length
  expect(named(renderHtml(shop, { evidence: () => undefined }))).toBe(3)
  expect(named(renderHtml(shop, { evidence: () => new Uint8Array(9_000_000) }))).toBe(1)
})

test("filters narrow the defects, combine, and clear", async () => {
  const page = await openReport(shop)
  await choose(page, "Criterion", "Best practice (2)")
  expect(await rules(page)).toEqual(["heading-order", "empty-table-header"])
  await choose(page, "Impact", "minor (1)")
  expect(await rules(page)).toEqual(["empty-table-header"])
  expect(await page.getByRole("status").innerText()).toBe("Showing 1 of 6 defects")
  expect(await page.locator("#review").innerText()).toContain("None matches the filters.")
  await page.getByRole("button", { name: "Clear filters" }).click()
  expect(await rules(page)).toHaveLength(6)
  await choose(page, "Rule", "color-contrast (2)")
  expect(await rules(page)).toEqual(["color-contrast", "color-contrast"])
})

test("the page filter and the search also narrow a defect's places", async () => {
  const page = await openReport(shop)
  await page.getByRole("searchbox").fill("CONTRAST £329")
  await page.locator(".defect summary").click()
  expect(await page.locator(".place .selector").allTextContents()).toEqual(["li.card:nth-child(3) > .price"])
  await page.getByRole("searchbox").fill("")
  await choose(page, "Page", "/products/flask (1)")
  expect(await page.locator(".place a").allTextContents()).toEqual(["/products/flask"])
})

test("by keyboard, a defect opens, and the focus moves to the places that were asked for", async () => {
  const page = await openReport(shop)
  await page.locator("summary", { hasText: "heading-order" }).press("Enter")
  expect(await page.getByText("Heading order invalid.").isVisible()).toBe(true)
  await page.getByRole("button", { name: "Show more places" }).press("Enter")
  expect(await page.locator(".defect").first().locator(".place").count()).toBe(9)
  expect(await page.locator(":focus").innerText()).toContain("/products/storm-shell")
})

test("print is light and shows closed defects", async () => {
  const page = await openReport(shop, { colorScheme: "dark" })
  const reason = page.getByText("Heading order invalid.")
  expect(await reason.evaluate((element) => element.checkVisibility())).toBe(false)
  await page.emulateMedia({ media: "print" })
  expect(await reason.evaluate((element) => element.checkVisibility())).toBe(true)
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(255, 255, 255)")
})

test("of 100,000 occurrences few are in the document, and search finds any", async () => {
  const page = await openReport(large(2000, 50))
  expect(await page.locator(".defect").count()).toBe(200)
  await page.getByText("Show more defects").click()
  expect(await page.locator(".defect").count()).toBe(400)
  await page.locator("[name=search]").fill('data-n="1999-49"')
  await page.locator("#defect-d1999 summary").click()
  expect(await page.locator(".place .selector").allTextContents()).toEqual(["#part-1999 > .row-49"])
})

test.each(["d7", "d250"])("a link to the defect %s opens it, wherever it ranks", async (id) => {
  const page = await openReport(large(300, 1), { hash: `#defect-${id}` })
  expect(await page.locator(`#defect-${id} .body`).isVisible()).toBe(true)
})

test.each([
  ['"><b data-live>x</b><script>document.body.dataset.live=1</script>', "javascript:document.body.dataset.live=1"],
  ["</script><!--<script></style></pre><b data-live>{{id}}", "data:text/html,<b data-live>"],
  ["' data-live='1", 'https://shop.example/" data-live="1'],
])("the text %s stays text, as written and as the script draws it", async (text, url) => {
  const one = saying(text, url)
  const defects = Array.from({ length: 201 }, (_, n) => ({ ...one.defects[0], id: `${n}${text}` }))
  const page = await openReport({ ...one, defects })
  await page.getByText("Show more defects").click()
  await page.locator(".defect summary").last().click()
  await page.getByText("Show more places").last().click()
  expect(await page.locator("[data-live]").count()).toBe(0)
  for (const card of [page.locator(".defect").first(), page.locator(".defect").last()]) {
    expect(await card.locator(".evidence pre").textContent()).toBe(`${text}0`)
  }
  const links = await page.locator("a").evaluateAll((all) => all.map((link) => link.getAttribute("href")))
  expect(links.filter((href) => !/^(https:|#)/.test(href))).toEqual([])
})
