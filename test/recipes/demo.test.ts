import path from "node:path"
import { expect, test } from "vitest"
import expected from "../../recipes/demo/expected.json" with { type: "json" }
import { summarize, workspace } from "../workspace.ts"

const RECIPE = path.resolve(import.meta.dirname, "../../recipes/demo/curbcut.yaml")
const BOOTS = ["bothy", "cornice", "ridgeline", "tarn"].map((id) => `/products/${id}/`)
const PAGES = ["/", "/basket/", "/checkout/", "/help/", "/products/", ...BOOTS, "/sign-in/"]

test("the demo recipe audits the whole shop, and finds each planted defect once", async () => {
  const { curbcut, read } = workspace()
  const { code, stderr } = await curbcut(["run", RECIPE, "--out", "out"])
  expect(code, stderr).toBe(expected.exit)

  const { results, paths, occurrences } = summarize(JSON.parse(read("out/results.json")))
  const rules = (kind) => results.defects.filter((defect) => defect.kind === kind).map(({ rule }) => rule)
  expect(results.status).toBe("complete")
  expect(paths()).toEqual(PAGES)
  expect(rules("violation").sort()).toEqual(expected.rules)
  expect(rules("review")).toEqual(["color-contrast"])

  expect(occurrences("link-name"), "in the footer of every page").toHaveLength(PAGES.length)
  expect(occurrences("aria-meter-name"), "added late").toHaveLength(BOOTS.length)
  expect(occurrences("svg-img-alt"), "in shadow roots").toHaveLength(3 * BOOTS.length)
  expect(read("out/report.html")).toContain("svg-img-alt")
})
