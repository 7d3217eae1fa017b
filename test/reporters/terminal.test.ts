import { stripVTControlCharacters } from "node:util"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { renderSummary } from "../../reporters/terminal.ts"
import { brokenOff, clean, defect, incomplete, large, occurrence, resultsOf, saying, shop, view } from "./results.ts"
import { tracked } from "./tracked.ts"

const summary = (results, options = {}) =>
  renderSummary(results, { color: false, width: 200, everyDefect: false, ...options })

test.each([
  ["Passed", clean, "Everything asked for was audited."],
  ["Gate failed", shop, "3 violations are serious or worse."],
  ["Incomplete", incomplete, "Not everything asked for was looked at: 2 views failed, 1 view only partly checked."],
  ["Incomplete", resultsOf([], [], { status: "incomplete" }), "nothing was audited"],
  ["The run broke off", brokenOff, "The disk is full."],
])("the summary opens with %s and the reason", (title, results, reason) => {
  const [first, second] = summary(results).split("\n")
  expect(first).toBe(`${title}: Fellside Outfitters`)
  expect(second).toContain(reason)
})

test("a run that is not whole does not quote the gate's pass", () => {
  for (const results of [incomplete, brokenOff]) expect(summary(results)).not.toContain("No violation")
})

test("coverage comes before the defects, and review items stand apart", async () => {
  await expect(summary(shop, { width: 100 })).toMatchFileSnapshot("./shop-summary.txt")
})

test("ten violations are shown and the rest counted, unless every defect is asked for", () => {
  const results = large(25, 1)
  expect(summary(results).match(/rule-\d+:/g)).toHaveLength(10)
  expect(summary(results)).toContain("and 15 more violations in results.json")
  expect(summary(results, { everyDefect: true }).match(/rule-\d+:/g)).toHaveLength(25)
})

test("a rule with no title of its own is named once", () => {
  const results = large(1, 1)
  const defects = results.defects.map((each) => ({ ...each, rule: "logo-link", title: "logo-link" }))
  expect(summary({ ...results, defects }).match(/logo-link/g)).toHaveLength(1)
})

test("views that failed for one reason share its line", () => {
  const views = Array.from({ length: 40 }, (_, n) => view(`/${n}`, { status: "failed", reason: "It timed out." }))
  const text = summary(resultsOf(views))
  expect(text.match(/It timed out/g)).toHaveLength(1)
  expect(text).toContain("and 37 more views")
})

test("skipped views are counted from the coverage, which may exceed the list", () => {
  const coverage = { ...clean.coverage, skipped: 12_000, skippedBy: { cap: 12_000 } }
  expect(summary({ ...clean, coverage })).toContain("12,000 skipped (12,000 over a cap)")
})

test("a served folder's pages are named by path, since its port is gone", () => {
  const page = view("/a.html", { url: "http://127.0.0.1:41234/a.html" })
  const results = resultsOf([page], [defect("d", [occurrence(page, "button")])])
  expect(summary({ ...results, run: { ...results.run, site: "/home/site" } })).toMatch(/ \/a\.html on desktop/)
})

test("sentences wrap to the width, and selectors and addresses stay whole", () => {
  const long = summary(shop, { width: 40 })
    .split("\n")
    .filter((line) => line.length > 40)
  expect(long.map((line) => line.trim())).toContain("li.card:nth-child(2) > .price")
  expect(long.filter((line) => !/https:|li\.card/.test(line))).toEqual([])
})

test("colour changes nothing but colour", () => {
  const colored = summary(shop, { color: true })
  expect(colored).toContain("\u001b[31m")
  expect(stripVTControlCharacters(colored)).toBe(summary(shop))
})

test("a page's text can drive neither a terminal nor a CI runner", async () => {
  const escapes = ["\u001b[2J", "\u001b]8;;x\u0007", "\u001b", "\u009b", "\r", "\n", "\b", "\0", "\u0085", "\u2028"]
  const pieces = [...escapes, "\u202e", "\u2066", "::error::", ":", "##[group]", "##vso[x]", "#", "[", " ", "word"]
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""))
  const property = fc.property(texts, fc.integer({ min: 20, max: 120 }), (text, width) => {
    for (const line of summary(saying(text), { width }).split("\n")) {
      expect(line).not.toMatch(/[\p{Cc}\p{Zl}\p{Bidi_Control}]|^\s*::|##\w*\[/u)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

test("with a baseline, what is new leads, and the rest are counted in a line", () => {
  const text = summary(tracked)
  expect(text).toContain("  Against the baseline: 1 new, 3 known, 1 waived, 1 fixed, 1 not checked.\n")
  expect(text.split("\n\n")[1]).toMatch(/^New violations: 1 critical\n[^]*#menu button\.close[^]*a further copy\.$/)
  expect(text).not.toMatch(/image-alt|empty-table-header|link-name/)
})

test("a known violation is listed if it fails the gate", () => {
  const verdicts = [{ step: "gate", passed: false, reason: "Too many.", defects: [tracked.defects[0].id] }]
  expect(summary({ ...tracked, gate: { passed: false, verdicts } })).toMatch(/fail the gate: 1 critical\n.*image-alt/)
})

test("accepted defects, review items and passed rules are listed on request", () => {
  const text = summary(tracked, { accepted: true, reviews: false, passed: true })
  for (const expected of [
    "image-alt",
    "The vendor's widget.",
    "Its page failed.",
    "--review lists",
    "document-title",
  ]) {
    expect(text).toContain(expected)
  }
  expect(text).not.toMatch(/\.banner h1|video-caption/)
})

test("a pass with a waived view does not say that everything was audited", () => {
  const down = view("/down", { status: "failed", reason: "It answered 503.", waiver: { reason: "Being rebuilt." } })
  const text = summary(resultsOf([view("/"), down], [], { status: "complete" }))
  expect(text).toMatch(/apart from 1 waived view\.[^]*Waived: Being rebuilt\./)
})
