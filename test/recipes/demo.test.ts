import path from "node:path"
import { expect, test } from "vitest"
import expected from "../../recipes/demo/expected.json" with { type: "json" }
import { summarize, workspace } from "../workspace.ts"

const RECIPE = path.resolve(import.meta.dirname, "../../recipes/demo/curbcut.yaml")
const BOOTS = ["bothy", "cornice", "ridgeline", "tarn"].map((id) => `/products/${id}/`)
const PAGES = ["/", "/account/", "/account/orders/", "/basket/", "/checkout/", "/help/", "/products/", ...BOOTS]

test("the demo recipe audits the whole shop, and finds each planted defect once", { timeout: 300_000 }, async () => {
  const { curbcut, read } = workspace()
  const { code, stderr } = await curbcut(["run", RECIPE, "--out", "out"])
  expect(code, stderr).toBe(expected.exit)

  const { results, occurrences } = summarize(JSON.parse(read("out/results.json")))
  const rules = (kind) => results.defects.filter((defect) => defect.kind === kind).map(({ rule }) => rule)
  const viewsOf = (rule) => occurrences(rule).map(({ view }) => results.views.find(({ id }) => id === view))
  const loaded = results.views.filter(
    ({ status, state, device }) => `${status} ${state} ${device}` === "audited loaded iphone",
  )
  expect([results.status, results.journeys[0].outcome]).toEqual(["complete", "achieved"])
  expect(loaded.map(({ url }) => new URL(url).pathname)).toEqual(PAGES)
  expect(rules("violation").sort()).toEqual(expected.rules)
  expect(results.gate.verdicts.filter(({ passed }) => !passed).map(({ step }) => step)).toEqual(["gate"])

  expect(new Set(viewsOf("button-name").map(({ device }) => device))).toEqual(new Set(["iphone"]))
  expect(new Set(viewsOf("aria-valid-attr").map(({ state }) => state))).toEqual(new Set(["size guide"]))
  expect(new Set(viewsOf("nested-interactive").map(({ state }) => state))).toEqual(new Set(["search"]))
  expect(read("out/report.html")).toContain("svg-img-alt")
})
