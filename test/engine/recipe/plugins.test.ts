import { expect, test } from "vitest"
import { load, names, optionsOf, problem, withSteps } from "./recipes.ts"

const brand = (extra = "") => `{ name: "brand", kind: "check", version: 1, description: "Brand.", run() {}, ${extra} }`
const plugin = (parts = `steps: [${brand()}]`) => `export default { apiVersion: 1, ${parts} }`
const using = (specifier, ...steps) => `${withSteps(...steps)}plugins: [${specifier}]`

test("a plugin file adds steps, actions and reporters, whose options are checked", async () => {
  const options = `options: { type: "object", properties: { home: { type: "string", format: "uri" }, size: { default: 3 } } }`
  const parts = `steps: [${brand(options)}], actions: [{ name: "hum", description: "Hum.", run() {} }],
    reporters: [{ name: "txt", description: "Text.", file: "report.txt", render: () => "" }]`
  const files = { "audit/my brand.mjs": plugin(parts) }
  const twice = "./audit/my brand.mjs, ./audit/../audit/my brand.mjs"
  const recipe = await load(using(twice, "state: { do: [hum] }", "brand", "report: txt"), { files })
  expect(optionsOf(recipe, "brand")).toEqual({ size: 3 })
  expect(recipe.reporters.get("txt").file).toBe("report.txt")
  expect(await problem(using(twice, "brand: { home: nowhere }"), { files })).toMatch(
    /^4:20 brand.home must match format/,
  )
})

test("a package is found from the recipe's folder, though it exports only for import", async () => {
  const files = {
    "node_modules/@acme/brand/package.json": JSON.stringify({ exports: { ".": { import: "./lib/main.mjs" } } }),
    "node_modules/@acme/brand/lib/main.mjs": plugin(),
  }
  expect(names(await load(using('"@acme/brand"', "brand"), { files }))).toContain("brand")
})

test.each([
  ["./missing.mjs", /^5:11 Plugin ".\/missing.mjs": There is no such file/],
  ["brand.mjs", /start the path with \.\//],
  ["curbcut-plugin-missing", /No such package is installed/],
  ['"data:text/javascript,"', /neither a file nor a package/],
])("the plugin %s is not found, and its steps are not blamed", async (specifier, expected) => {
  expect(await problem(using(specifier, "brand"), { files: { "brand.mjs": plugin() } })).toMatch(expected)
})

test.each([
  ['throw new Error("No licence key")', /failed while loading: No licence key/],
  ["await new Promise(() => {})", /did not load within 10 seconds/],
  ["export const steps = []", /default export must be an object/],
  [plugin("apiVersion: 2"), /apiVersion must be 1, not 2/],
  [plugin("step: []"), /no steps, actions or reporters/],
  [plugin(`steps: [${brand('kind: "chek"')}]`), /steps\[0\].kind .*Did you mean "check"/],
  [plugin(`steps: [${brand('name: "my brand"')}]`), /name must be a letter followed by/],
  [plugin(`steps: [${brand("run: undefined")}]`), /steps\[0\] needs run/],
  [plugin(`steps: [${brand("run: 5")}]`), /run must be a function/],
  [plugin(`steps: [${brand('options: { type: "strng" }')}]`), /options of brand are not a usable JSON Schema/],
  [plugin(`steps: [${brand("options: { propertes: {} }")}]`), /unknown keyword: "propertes"/],
  [plugin(`steps: [${brand('shorthand: "logo"')}]`), /shorthand of brand is "logo"/],
  [plugin(`steps: [${brand('name: "axe"')}]`), /step "axe" has the name of one from Curbcut itself/],
  [plugin('reporters: [{ name: "a", description: "A.", file: "../a", render() {} }]'), /file must be a file's name/],
])("a faulty plugin is one problem: %s", async (code, expected) => {
  expect(await problem(using("./brand.mjs", "brand"), { files: { "brand.mjs": code } })).toMatch(expected)
})
