import { SaxesParser } from "saxes"
import { expect, test } from "vitest"
import { plainLine } from "../../../reporters/text/plain.ts"
import { brokenOff, clean, incomplete, resultsOf, saying, shop, view } from "../results.ts"
import { baselined, forAnyText, isUnprintable, render } from "./render.ts"

/** Throws unless the XML is well formed. */
function parse(xml) {
  const cases = []
  let suite
  const parser = new SaxesParser()
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testsuite") suite = attributes
    else if (name === "testcase") cases.push({ ...attributes, outcome: "passed" })
    else if (name !== "testsuites") Object.assign(cases.at(-1), { outcome: name, message: attributes.message })
  })
  parser.write(xml).close()
  return { suite, cases, of: (outcome) => cases.filter((each) => each.outcome === outcome) }
}

const junit = async (results) => parse(await render("junit", results))

test("a defect that fails the gate is a failure, what was not audited is an error, and the totals agree", async () => {
  const { suite, cases, of } = await junit(shop)
  expect(of("failure").map(({ classname }) => classname)).toEqual([
    "defects.button-name",
    "defects.image-alt",
    "defects.color-contrast",
  ])
  expect(of("error").map(({ name }) => name)).toEqual([
    "sitemap",
    "buy boots on iphone as member",
    "/help on desktop",
    "/checkout on desktop",
    "/checkout on iphone",
  ])
  expect(suite).toMatchObject({
    tests: `${cases.length}`,
    failures: "3",
    errors: "5",
    skipped: `${of("skipped").length}`,
  })
})

test("what is known or waived is skipped, with the reason", async () => {
  const { of } = await junit(baselined)
  expect([of("failure").length, of("error").length]).toEqual([1, 0])
  expect(of("skipped").map(({ message }) => message)).toEqual([
    "Known to the baseline.",
    "Waived until 2030-01-31: A third party's.",
    "Waived: Being rebuilt.",
  ])
})

test("only a run that passed is green", async () => {
  const unnamed = {
    ...clean,
    gate: { passed: false, verdicts: [{ step: "own", passed: false, reason: "No.", defects: [] }] },
  }
  const isGreen = async (results) => (await junit(results)).cases.every(({ outcome }) => !/failure|error/.test(outcome))
  const runs = [clean, incomplete, brokenOff, resultsOf([]), unnamed, { ...baselined, defects: [] }]
  expect(await Promise.all(runs.map(isGreen))).toEqual([true, false, false, false, false, false])
})

test("no two cases share a name", async () => {
  const { of } = await junit({ ...clean, gaps: ["a", "b"].map((message) => ({ step: "sitemap", message })) })
  expect(of("error").map(({ name }) => name)).toEqual(["sitemap", "sitemap [2]"])
})

test("a file at GitLab's limit keeps its failures and says what it left out", async () => {
  const views = Array.from({ length: 9000 }, (_, n) => view(`/${n}`, { status: "skipped", reason: "x".repeat(1900) }))
  const xml = await render("junit", { ...shop, views: [...views, ...shop.views] })
  expect(Buffer.byteLength(xml)).toBeLessThan(30_000_000)
  expect(xml).toContain('failures="3" errors="5"')
  expect(xml.slice(-500)).toMatch(/[\d,]+ more cases would pass this file&#39;s limit/)
})

test("a page's text stays text", () =>
  forAnyText(async (text) => {
    const xml = await render("junit", saying(text))
    expect(isUnprintable(xml)).toBe(false)
    const { cases, suite } = parse(xml)
    expect(cases.map(({ outcome }) => outcome)).toEqual(["failure", "error", "error", "error", "skipped", "passed"])
    expect(suite.name).toBe(plainLine(text))
  }))
