import { DomUtils, parseDocument } from "htmlparser2"
import { micromark } from "micromark"
import { gfm, gfmHtml } from "micromark-extension-gfm"
import { expect, test } from "vitest"
import { code, prose } from "../../../reporters/text/markdown.ts"
import { plainLine } from "../../../reporters/text/plain.ts"
import { clean, defect, incomplete, large, occurrence, resultsOf, saying, shop, view } from "../results.ts"
import { baselined, forAnyText, isUnprintable, render } from "./render.ts"

const parse = (markdown) =>
  parseDocument(micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }))
const all = (document, name) => DomUtils.findAll((each) => !name || each.name === name, document.children)
const texts = (document, name) => all(document, name).map((each) => DomUtils.textContent(each))
const outsideCode = (node) => (node.name === "code" ? " " : (node.children?.map(outsideCode).join("") ?? node.data))

test("the full report goes by rule, and names every element with its pages, devices and states", async () => {
  const report = parse(await render("markdown", shop))
  expect(texts(report, "h1")).toEqual(["Gate failed: Fellside Outfitters"])
  expect(texts(report, "h3").map((heading) => heading.split(" ")[0])).toEqual(shop.defects.map(({ rule }) => rule))
  const items = texts(report, "li")
  const occurrences = shop.defects.flatMap((each) => each.occurrences)
  expect(items.filter((item) => item.startsWith("At "))).toHaveLength(occurrences.length)
  expect(items).toContain("At /products on desktop (search)")
  expect(texts(report, "code")).toEqual(
    expect.arrayContaining(occurrences.flatMap(({ selector, html }) => [selector, html])),
  )
})

test("the full report says how to reach a state, and what is new, known and waived", async () => {
  const menu = view("/", { state: "menu", actions: [{ open: { selector: "#menu" } }] })
  const results = resultsOf([menu], [defect("a", [occurrence(menu, "#a")])])
  expect(await render("markdown", results)).toContain('- `menu`\n  1. Open `"#menu"`')
  expect(texts(parse(await render("markdown", baselined)), "h4")).toEqual([
    "known · critical · 1 occurrence on 1 page · known",
    "waived · critical · 1 occurrence on 1 page · Waived until 2030-01-31: A third party's.",
    "new · critical · 2 occurrences on 1 page · new",
  ])
})

test("the summary leads with the verdict, the coverage and what is new", async () => {
  const summary = await render("summary", baselined)
  expect(summary).toMatch(/^## Gate failed.*1 is new.*1 audited.*### New violations \(1\).*`#new`.*### Fixed \(1\)/s)
  expect(summary).not.toMatch(/#known|#waived|#old/)
})

test.for(["markdown", "summary"])("%s tells a pass from an incomplete run", async (name) => {
  expect(await render(name, clean)).toMatch(/^#+ Passed/)
  expect(await render(name, incomplete)).toMatch(/^#+ Incomplete.*This is not a pass.*\/checkout.*503/s)
})

test.for(["`", "`` a ", "界", "&", "@ "])(
  "the summary fits a comment when every text is a long run of %j",
  async (unit) => {
    const loud = saying(unit.repeat(30_000))
    const many = (items) => Array.from({ length: 200 }, () => items).flat()
    const verdicts = many([{ step: "gate", passed: false, reason: unit.repeat(30_000), defects: [] }])
    const lists = { defects: many(loud.defects), gaps: many(loud.gaps), notices: many(loud.notices) }
    const summary = await render("summary", { ...loud, ...lists, gate: { passed: false, verdicts } })
    expect(Buffer.byteLength(summary)).toBeLessThan(65_536)
    expect(summary).toMatch(/Not everything asked for was looked at.*Violations \(200\).*Not audited in full \(202\)/s)
  },
)

test("the summary counts what it leaves out", async () => {
  expect(await render("summary", large(2000, 1))).toContain("And 1,975 more in results.json.")
})

test("prose and code read as the text that they were given", () =>
  forAnyText(async (text) => {
    for (const write of [prose, code]) {
      const shown = DomUtils.textContent(parse(write(text)))
      expect(shown).toBe(plainLine(text).trim())
    }
  }, 1000))

test.for(["markdown", "summary"])("in %s a page's text makes no markup, link, mention or reference", async (name) => {
  // The lines of a fix are paragraphs and lists by right.
  const shapeOf = (document) => all(document).flatMap((each) => (/^(code|p|ul|li)$/.test(each.name) ? [] : each.name))
  const expected = shapeOf(parse(await render(name, saying("word"))))
  await forAnyText(async (text) => {
    const markdown = await render(name, saying(`${text}.`))
    const document = parse(markdown)
    expect(isUnprintable(markdown)).toBe(false)
    expect(shapeOf(document)).toEqual(expected)
    expect(outsideCode(document)).not.toMatch(/[@#$]|GH-\d|:\w+:|www\./)
    for (const { attribs } of all(document, "a")) expect(attribs.href).toMatch(/^https:\/\/shop\.example\//)
  }, 60)
})
