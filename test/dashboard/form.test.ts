import { expect, test } from "vitest"
import { CHECKS, DEVICES } from "../../dashboard/choices.ts"
import { findRecipes } from "../../dashboard/find-recipes.ts"
import { BLANK_FORM, faultsOf, formLike, recipeOf, siteOf } from "../../dashboard/form.ts"
import { resolveDevice } from "../../schemas/device/resolve.ts"
import { workspace } from "../workspace.ts"

test.for([
  ["example.com", "https://example.com/"],
  ["  example.com/pricing?a=1 \t", "https://example.com/pricing?a=1"],
  ["\u200B\u00A0localhost:3000\uFEFF", "http://localhost:3000/"],
  ["HTTP://Example.com", "http://example.com/"],
  ["bücher.example", "https://xn--bcher-kva.example/"],
])("the address %j is %s", ([typed, site]) => {
  expect(siteOf(typed)).toBe(site)
})

test.for([
  "",
  "my site",
  "shop",
  "https://",
  "localhost:99999",
  "file:///etc/passwd",
  "/etc",
  "../x",
  "javascript:1+1",
])("%j is no address", (typed) => {
  expect(Object.keys(faultsOf({ ...BLANK_FORM, address: typed }, "token"))).toEqual(["address"])
})

test("a page cap matters only when links are followed", () => {
  const faults = (maxPages, crawl) => faultsOf({ ...BLANK_FORM, address: "example.com", maxPages, crawl }, "token")
  for (const cap of ["", "0", "2.5", "many", "2001"]) expect(faults(cap, true)).toHaveProperty("maxPages")
  expect(faults(" 12 ", true)).toEqual({})
  expect(faults("many", false)).toEqual({})
})

test("a form gives a recipe, from which the same form can be filled in again", () => {
  const address = "https://example.com/"
  const form = { ...BLANK_FORM, address, crawl: true, explore: true, devices: DEVICES.map(({ value }) => value) }
  const inline = recipeOf(address, form)
  const device = DEVICES.map((each) => each.device)
  expect(inline.steps).toEqual([
    { crawl: { maxPages: 25 } },
    { device },
    "explore",
    ...CHECKS.map(({ value }) => value),
  ])
  expect(new Set(device.map((each) => resolveDevice(each).name)).size).toBe(DEVICES.length)
  expect(formLike({ inline, folder: "" })).toEqual(form)
})

test("recipes are told from other YAML, however they were saved", () => {
  const recipe = "version: 1\nsite: dist\nsteps: [axe]\n"
  const { folder } = workspace({
    "curbcut.yaml": "half written",
    "windows.yml": `\uFEFF${recipe.replaceAll("\n", "\r\n")}`,
    "audit/as-json.yaml": JSON.stringify({ version: 1, extends: "../curbcut.yaml" }),
    "compose.yaml": "version: 1.5\nsteps: []\n",
    "node_modules/other/curbcut.yaml": recipe,
    ".hidden/a.yaml": recipe,
  })
  expect(findRecipes(folder)).toEqual(["curbcut.yaml", "windows.yml", "audit/as-json.yaml"])
})
