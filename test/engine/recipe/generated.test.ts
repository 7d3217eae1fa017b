import fs from "node:fs"
import { Ajv } from "ajv"
import { expect, test } from "vitest"
import { parse } from "yaml"
import { builtIns } from "../../../entry/built-ins.ts"
import { editorSchema } from "../../../scripts/generated/editor-schema.ts"
import { filesFromAxe, filesFromBuiltIns, filesFromPlaywright } from "../../../scripts/generated/files.ts"
import { HEAD, load, names, vocabulary, withKeys, withSteps } from "./recipes.ts"

const read = (file) => fs.readFileSync(new URL(`../../../${file}`, import.meta.url), "utf8")
const compile = (schema) => new Ajv({ strictTypes: false, validateFormats: false }).compile(schema)
const generated = { ...filesFromAxe(), ...filesFromPlaywright(), ...filesFromBuiltIns(builtIns) }

test.each(Object.keys(generated))("%s is what `npm run generate` writes", (file) => {
  expect(read(file)).toBe(generated[file])
})

const published = compile(JSON.parse(generated["schemas/recipe.v1.json"]))

test.each(builtIns.steps.filter((step) => step.example))("the example of $name is valid", async (step) => {
  const listed = parse(step.example)
  const isEarly = ["access", "source", "variant"].includes(step.kind)
  const yaml = `${HEAD}steps: ${JSON.stringify(isEarly ? [...listed, "axe"] : ["axe", ...listed])}`
  const valueOf = (name) => (name.includes("WEBHOOK") ? "https://chat.test/hook" : "value")
  const env = Object.fromEntries([...yaml.matchAll(/\$\{(\w+)/g)].map(([, name]) => [name, valueOf(name)]))
  expect(names(await load(yaml, { builtIns, env }))).toContain(step.name)
  expect(published(parse(yaml))).toBe(true)
})

const accepts = compile(editorSchema(vocabulary))

test.each([
  withSteps("crawl", "crawl:", "pages: /a", "pages: [/a]", "axe: {}", "gate: none", "report: [html, fromPlugin]"),
  withSteps('crawl: { maxPages: "${MOST}", robots: "${OBEY:-true}" }', "gate: ${FAIL_ON}"),
  withSteps("state: { do: [back, click: a, fromPlugin: 1] }", "brand", "brand: { logo: a }"),
  withKeys('limits: { viewTimeout: "${SLOW}" }\nallow:\nextends: base.yaml'),
])("the schema for editors accepts %j", (yaml) => {
  expect(accepts(parse(yaml))).toBe(true)
})

test.each([
  withSteps("crawl: { maxPage: 5 }"),
  withSteps("crawl: { maxPages: many }"),
  withSteps("pages"),
  withSteps("gate: awful"),
  withSteps("{ crawl: , axe: }"),
  withSteps("state: { do: [click: { times: 2 }] }"),
  withKeys("limits: { viewTimeout: 30 }"),
  withKeys("sight: a"),
])("the schema for editors refuses %j", (yaml) => {
  expect(accepts(parse(yaml))).toBe(false)
})

test("the schema of results allows properties that a later release adds", () => {
  const { definitions } = JSON.parse(generated["schemas/results.v1.json"])
  const isView = compile({ definitions, $ref: "#/definitions/View" })
  const view = { id: "1", url: "https://shop.test/", device: "desktop", state: "loaded", status: "audited" }
  expect(isView({ ...view, addedLater: true })).toBe(true)
  expect(isView({ ...view, status: "fine" })).toBe(false)
  expect(generated["schemas/results.v1.json"]).not.toContain('"additionalProperties": false')
})
