import { parse } from "csv-parse/sync"
import { expect, test } from "vitest"
import { cell } from "../../../reporters/text/cell.ts"
import { incomplete, saying, shop } from "../results.ts"
import { baselined, forAnyText, isUnprintable, render } from "./render.ts"

const rowsOf = async (results) => parse(await render("csv", results), { bom: true, columns: true })

test("each occurrence is a row", async () => {
  const rows = await rowsOf(shop)
  expect(rows.filter(({ defect }) => defect)).toHaveLength(shop.defects.flatMap((each) => each.occurrences).length)
  expect(rows[1]).toMatchObject({
    kind: "violation",
    rule: "button-name",
    wcag: "4.1.2",
    page: "https://shop.example/",
    device: "iphone",
    selector: "header button.cart",
    html: shop.defects[0].occurrences[0].html,
  })
})

test("a row says whether it is new, known or waived", async () => {
  const standings = (await rowsOf(baselined)).map(({ baseline, waiver }) => baseline + waiver)
  expect(standings).toEqual(["known", "A third party's.", "known", "new", "Being rebuilt."])
})

test("an incomplete run is not an empty sheet", async () => {
  expect((await rowsOf(incomplete)).map(({ kind }) => kind)).toEqual(["partial", "failed", "failed"])
})

test("a formula gains an apostrophe, and other text is left alone", () => {
  expect(["=1+1", " @a", "a;=b", "a-b = c"].map(cell)).toEqual(["'=1+1", " '@a", `"a;'=b"`, "a-b = c"])
})

test("no cell starts a formula, whether a spreadsheet splits at commas or at semicolons", () =>
  forAnyText(async (text) => {
    const csv = await render("csv", saying(text))
    expect(isUnprintable(csv)).toBe(false)
    const rows = parse(csv, { bom: true })
    expect(rows).toHaveLength(12)
    expect(rows.flat().filter((each) => /^\s*[=+\-@]/.test(each))).toEqual([])
    expect(csv).not.toMatch(/;"*[=+\-@]/)
  }))
