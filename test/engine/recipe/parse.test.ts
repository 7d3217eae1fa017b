import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"
import { load, loading, optionsOf, problem, refusal, withKeys, withSteps } from "./recipes.ts"

test.each([
  [withSteps("crawl:\n\t  maxPages: 5", "axe"), /^5:1 .*tab/],
  [withKeys("name: a\nname: b"), /^5:1 "name" is given twice, first on line 4/],
  [withSteps("state:\n      name: #search", "axe"), /^5:13 .*quote it: "#search"/],
  [withSteps("state:\n      do:\n        - click: #search", "axe"), /^6:18 .*quote it: "#search"/],
  [withSteps("state: { do: [click: #search] }", "axe"), /^4:26 .*unquoted #/],
  [withSteps("crawl: { exclude: [**/*.pdf] }", "axe"), /^4:24 .*Quote it: "\*\*\/\*.pdf"/],
  [withSteps("pages: [${PAGE}]", "axe"), /^4:13 .*needs quotes/],
  [withSteps('pages: "/a', "axe", "gate"), /^4:12 .*Missing closing/],
  [withKeys("name: !secret name"), /^4:7 .*quote it/],
  [withKeys("allow: !!omap [a: b]"), /^4:8 .*Unresolved tag/],
  [withKeys("---\nversion: 1"), /^4:1 A second YAML document/],
  ["# Nothing yet\n", /The file is empty/],
  ["- axe\n", /This is not a recipe/],
])("a slip in YAML has its own message: %j", async (yaml, expected) => {
  expect(await problem(yaml)).toMatch(expected)
})

test("a byte order mark and CRLF change nothing", async () => {
  const saved = (yaml) => `\uFEFF${yaml.replaceAll("\n", "\r\n")}`
  const yaml = withSteps("pages: /café", "axe")
  expect((await load(saved(yaml))).fingerprint).toBe((await load(yaml)).fingerprint)
  expect(await problem(saved(withSteps("aex")))).toBe(await problem(withSteps("aex")))
})

test.each([
  Buffer.from(`\uFEFF${withSteps("axe")}`, "utf16le"),
  Buffer.from(withSteps("axe"), "utf16le"),
  Buffer.from(withKeys("name: café"), "latin1"),
])("a file in another encoding is told to be saved as UTF-8 (%#)", async (bytes) => {
  expect(await problem(bytes)).toMatch(/UTF-16.*Save it as UTF-8/)
})

test("anchors, merge keys and document markers work", async () => {
  const steps = withSteps("crawl: &all { maxPages: 5, exclude: [/a] }", "crawl: { <<: *all, maxPages: 9 }", "axe")
  const recipe = await load(`---\n${steps}---\n`)
  expect(optionsOf(recipe, "crawl")).toEqual({ maxPages: 5, exclude: ["/a"] })
  expect(recipe.steps[1].options).toEqual({ maxPages: 9, exclude: ["/a"] })
})

const levels = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`)

test.each([
  ["over 1 MB", `# ${"x".repeat(1024 * 1024)}`, /larger than 1 MB/],
  ["with an alias bomb", ["a0: &a0 x", ...levels].join("\n"), /too large/],
  ["that repeats long text", `a: &a ${"x".repeat(500_000)}\nb: [${"*a,".repeat(1000)}]`, /too large/],
  ["with deep brackets", `a: ${"[".repeat(500_000)}`, /nested more than 64/],
  ["with deep lists", `a:\n  ${"- ".repeat(200_000)}`, /nested more than 64/],
  ["with an alias inside its anchor", "allow: &a [*a]", /no anchor before it/],
])("a recipe %s is refused, by name", async (_title, keys, expected) => {
  const { message } = await refusal(withKeys(keys))
  expect(message).toMatch(expected)
  expect(message).toContain("recipe.yaml")
  expect(message.length).toBeLessThan(1000)
})

test("a damaged recipe either loads or is refused with problems, and never crashes", async () => {
  const space = workspace()
  const yaml = `${withSteps("crawl: { maxPages: 5 }", "state:\n      do: [back, click: a]", "axe", "report: html")}limits: { retries: 1 }\nallow: []`
  const scraps = fc.constantFrom(
    ..."[]{}:,-?#&*!|>'\"\n\t ".split(""),
    "${",
    "<<: ",
    "~",
    "&a ",
    "*a",
    "!!set ",
    "!!omap ",
    "!!binary ",
  )
  const edits = fc.array(fc.tuple(fc.nat(yaml.length), fc.nat(8), scraps), { minLength: 1, maxLength: 3 })
  const property = fc.asyncProperty(edits, async (list) => {
    const damaged = list.reduce((text, [at, cut, scrap]) => text.slice(0, at) + scrap + text.slice(at + cut), yaml)
    const outcome = loading(damaged, { space }).pipe(
      Effect.match({ onSuccess: ({ steps }) => steps, onFailure: ({ problems }) => problems }),
    )
    expect(await Effect.runPromise(outcome)).not.toHaveLength(0)
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})
