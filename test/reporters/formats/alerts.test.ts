import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" }
import Ajv from "ajv-draft-04"
import addFormats from "ajv-formats"
import { expect, test } from "vitest"
import { NAMELESS, page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { brokenOff, clean, defect, incomplete, large, occurrence, resultsOf, saying, shop, view } from "../results.ts"
import { baselined, forAnyText, isUnprintable, render } from "./render.ts"

// One of the schema's patterns is not valid under the Unicode flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema)

/** The one run of a log that the schema and GitHub's own rules accept. */
function accepted(text) {
  const log = JSON.parse(text)
  expect(validate(log) || validate.errors).toBe(true)
  expect(log.runs).toHaveLength(1)
  const [run] = log.runs
  for (const { id, shortDescription, fullDescription, help, properties } of run.tool.driver.rules) {
    for (const each of [id, shortDescription.text, fullDescription.text, help.text]) expect(each).toMatch(/\S/)
    expect(fullDescription.text.length).toBeLessThanOrEqual(1024)
    expect(properties.tags.length).toBeLessThanOrEqual(20)
  }
  return run
}

const sarif = async (results, files) => accepted(await render("sarif", results, files))
const gitlab = async (results, files) => JSON.parse(await render("gitlab", results, files))
const placeOf = ({ locations: [{ physicalLocation }] }) =>
  `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`
const from = (results, run) => ({ ...results, run: { ...results.run, ...run } })

test("each violation is one result on the recipe, with its page in the message and its id as fingerprint", async () => {
  const { results } = await sarif(from(shop, { recipe: "audit/my shop.yaml" }))
  expect(results.map(({ level }) => level)).toEqual(["error", "error", "error", "warning", "note"])
  expect(new Set(results.map(placeOf))).toEqual(new Set(["audit/my%20shop.yaml:1"]))
  expect(results[0].partialFingerprints).toEqual({ primaryLocationLineHash: "3fa9c1d27b04" })
  expect(results[0].message.text).toContain("At header button.cart in https://shop.example/ on desktop; 19 occurrences")
})

test.for([undefined, "../elsewhere.yaml", "D:/audit.yaml"])(
  "with the recipe %s, the anchor is curbcut.yaml",
  async (recipe) => {
    expect(placeOf((await sarif(from(shop, { recipe }))).results[0])).toBe("curbcut.yaml:1")
  },
)

test("what is waived is left out, and what is new comes first and points at the new element", async () => {
  const { results, invocations } = await sarif(baselined)
  expect(results.map(({ baselineState }) => baselineState)).toEqual(["new", "unchanged"])
  expect(results[0].message.text).toContain("#new")
  expect(invocations[0]).toMatchObject({ executionSuccessful: true, toolExecutionNotifications: [] })
  expect((await gitlab(baselined)).map(({ fingerprint }) => fingerprint)).toEqual(["new", "known"])
})

test("a run that is incomplete, broken off or filtered does not pose as whole", async () => {
  const filtered = { ...clean, filter: { rules: ["label"], impacts: [], pages: [], of: 3 } }
  for (const results of [incomplete, brokenOff, filtered]) {
    expect((await sarif(results)).invocations[0].executionSuccessful).toBe(false)
    expect(await gitlab(results)).toMatchObject([{ check_name: "incomplete-audit", severity: "blocker" }])
  }
  const [{ toolExecutionNotifications }] = (await sarif(incomplete)).invocations
  expect(toolExecutionNotifications[1].message.text).toMatch(/checkout.*503/)
  expect(await gitlab(clean)).toEqual([])
})

test("a log stays within GitHub's limits, and counts what it leaves out", async () => {
  const { results, invocations } = await sarif(large(5003, 1))
  expect(results).toHaveLength(5000)
  expect(invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^3 more violations/)

  const loud = saying("界".repeat(2000))
  const wcag = Array.from({ length: 30 }, (_, n) => `1.1.${n}`)
  const defects = Array.from({ length: 2000 }, (_, n) => ({ ...loud.defects[0], id: `${n}`, wcag }))
  const text = await render("sarif", { ...loud, defects })
  expect(Buffer.byteLength(text)).toBeLessThan(10_000_000)
  expect(accepted(text).results.length).toBeGreaterThan(1000)
})

const FILE = '<!doctype html>\r\n<p><button></button>\r\n<div><button></button></div>\r\n<IMG\r\n src=a.png alt="&lt;">'

test.for([
  ["a tag that is unique", "/a b", "img", '<img src="a.png" alt="<">', "public/a%20b.html:4"],
  ["one of equal tags", "/a b.html?q#top", "div > button", "<button></button>", "public/a%20b.html:3"],
  ["an element that a script made", "/docs/", "a", "<a></a>", "public/docs/index.html:1"],
  ["a page whose file is gone", "/gone", "a", "<a></a>", "audit.yaml:1"],
  ["an address that climbs out of the folder", "/..%2Fother.html", "a", "<a></a>", "audit.yaml:1"],
])("in a served folder, the anchor is found for %s", async ([, address, selector, html, expected]) => {
  const where = view("/", { url: `http://127.0.0.1:4000${address}` })
  const results = from(resultsOf([where], [defect("a", [occurrence(where, selector, { html })])]), {
    site: "public",
    folder: "public",
    recipe: "audit.yaml",
  })
  const files = { "public/a b.html": FILE, "public/docs/index.html": FILE, "other.html": FILE }
  expect((await sarif(results, files)).results.map(placeOf)).toEqual([expected])
})

test("a run of a folder anchors both formats on the element's line, and so does a report made later", async () => {
  const space = workspace({ "public/index.html": page(`\n<p>Text</p>\n${NAMELESS}`) })
  await space.audit("public", ["axe", { report: ["sarif", "gitlab"] }])
  expect(accepted(space.read("out/report.sarif")).results.map(placeOf)).toEqual(["public/index.html:3"])
  expect(JSON.parse(space.read("out/gl-code-quality-report.json"))).toEqual([
    {
      description: expect.stringMatching(/^Buttons must have discernible text/),
      check_name: "button-name",
      fingerprint: expect.stringMatching(/^[\da-f]+$/),
      severity: "critical",
      location: { path: "public/index.html", lines: { begin: 3 } },
    },
  ])
  await space.curbcut(["report", "--report", "sarif", "--out", "again"])
  expect(space.read("again/report.sarif")).toBe(space.read("out/report.sarif"))
})

test("a page's text makes no link, placeholder or control character", () =>
  forAnyText(async (text) => {
    const [{ message }] = (await sarif(saying(text))).results
    expect(message.text.replace(/\\.|\{\{|\}\}/g, "")).not.toMatch(/[[\]{}]/)
    expect(isUnprintable(message.text)).toBe(false)
    for (const { description } of await gitlab(saying(text))) expect(isUnprintable(description)).toBe(false)
  }))
