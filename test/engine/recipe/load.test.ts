import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { loadRecipe } from "../../../engine/recipe/load.ts"
import { workspace } from "../../workspace.ts"
import { HEAD, load, names, optionsOf, problem, refusal, vocabulary, withKeys, withSteps } from "./recipes.ts"

test("a minimal recipe gets every default and the implied steps", async () => {
  const recipe = await load(withSteps("axe"))
  expect(recipe).toMatchObject({
    name: "recipe",
    site: { url: "https://shop.test/" },
    standard: "wcag22aa",
    allow: [],
    limits: { viewTimeout: 30_000, settleTimeout: 10_000, stepTimeout: 120_000, retries: 2 },
    evidence: { screenshots: true, images: false },
  })
  expect(recipe.limits.concurrency).toBeGreaterThanOrEqual(2)
  expect(names(recipe)).toEqual(["axe", "gate", "report"])
  expect(optionsOf(recipe, "gate")).toEqual({ failOn: "serious" })
})

test("durations take a unit, and allow is reduced to origins", async () => {
  const limits = "limits: { viewTimeout: 1.5m, settleTimeout: 500ms, concurrency: 3 }"
  const recipe = await load(withKeys(`${limits}\nallow: [HTTPS://Pay.test:443/, https://pay.test]\nevidence:`))
  expect(recipe.limits).toMatchObject({ viewTimeout: 90_000, settleTimeout: 500, concurrency: 3 })
  expect(recipe.allow).toEqual(["https://pay.test"])
})

test.each(["crawl", "crawl:", "crawl: {}", "{ crawl }"])("the step `%s` has its default options", async (step) => {
  expect(optionsOf(await load(withSteps(step, "axe")), "crawl")).toEqual({ maxPages: 50 })
})

test("a shorthand stands for its option, and a step may be listed twice", async () => {
  const { steps } = await load(withSteps("pages: /a", "pages: [/b, /c]", "axe", "gate: none"))
  expect(steps.map(({ options }) => options)).toEqual([
    { urls: ["/a"] },
    { urls: ["/b", "/c"] },
    {},
    { failOn: "none" },
    { formats: ["html"] },
  ])
})

test("an implied step takes its place by kind", async () => {
  expect(names(await load(withSteps("flow", "baseline", "report")))).toEqual(["flow", "baseline", "gate", "report"])
})

test("a problem shows its file, line and column, the line itself, and the nearest name", async () => {
  const { message } = await refusal(withSteps("crawl:\n      maxPage: 5", "axe"))
  expect(message.replace(/^.*(?=recipe\.yaml)/, "")).toBe(
    'recipe.yaml:5:7: crawl has no option "maxPage". Did you mean "maxPages"?\n  5 |       maxPage: 5\n    |       ^',
  )
})

test("all problems come at once, in the order of the file", async () => {
  const yaml = `${withSteps("crawl: { maxPages: 0 }", "aex", "gate: awful")}name: \${NAME}\nlimit: {}\nname: \${NAME}`
  const { problems, message } = await refusal(yaml)
  expect(problems.map(({ line }) => line)).toEqual([4, 5, 6, 8, 9, 9])
  expect(message).toMatch(/The recipe has 6 problems\.$/)
})

test.each([
  [withSteps("AXE"), /^4:5 .*Did you mean "axe"/],
  [withSteps("lighthouse"), /^4:5 .*Choose from: crawl, pages/],
  [withSteps("crawl: { max_pages: 5 }", "axe"), /^4:14 .*Did you mean "maxPages"/],
  [withSteps("crawl: { maxPages:5 }", "axe"), /space after the colon/],
  [withSteps("crawl: { maxPages: many }", "axe"), /^4:24 crawl.maxPages must be a whole number, not "many"/],
  [withSteps("crawl: 5", "axe"), /^4:12 crawl must be a map, not 5/],
  [withSteps("pages", "axe"), /^4:5 pages needs urls/],
  [withSteps("pages: { url: [/a] }", "axe"), /Did you mean "urls"/],
  [withSteps("pages: [/a, 404]", "axe"), /^4:17 pages.urls\[1\] must be text, not 404.*quote it/],
  [withSteps("axe: { all: true }"), /axe takes no options/],
  [withSteps("axe", "gate: Serious"), /^5:11 .*Did you mean "serious"/],
  [withSteps("axe", "gate: 3"), /Choose from: minor, serious, none/],
  [withSteps("axe", "report: htlm"), /^5:13 .*reporter.*Did you mean "html"/],
  [withSteps("axe", "crawl"), /^5:5 crawl \(source\) must come before axe \(check\).*: crawl, axe\.$/],
  [withSteps("crawl:\n    maxPages: 5", "axe"), /^5:5 "maxPages" stands level with the step "crawl".*indent/],
  [withSteps("crawl:\n    axe:"), /start it with a dash/],
  [withSteps("crawl"), /^3:1 .*no check and no journey/],
  [HEAD, /no check and no journey/],
  [`${HEAD}steps: axe`, /^3:8 steps must be a list/],
  ["version: 1\nsteps: [axe]", /has no site/],
  ["site: https://shop.test\nsteps: [axe]", /Add "version: 1"/],
  ["version: 2\nanything: new", /^1:10 .*Upgrade Curbcut/],
  [withKeys("Standard: all"), /^4:1 .*Did you mean "standard"/],
  [withKeys("constructor: 1"), /no key "constructor"/],
  [withKeys("__proto__: { name: x }"), /no key "__proto__"/],
  [withKeys("limits: { viewTimeout: 30 }"), /^4:24 .*such as 500ms, 30s or 2m, not 30/],
  [withKeys("limits: { viewTimeout: 0s }"), /from 1ms to 24h/],
  [withKeys("limits: { stepTimeout: 999h }"), /from 1ms to 24h/],
  [withKeys("allow: [pay.example.com]"), /https:\/\/pay.example.com$/],
  [withKeys("allow: [https://pay.test/checkout]"), /An origin has no path/],
])("a faulty recipe has one plain problem: %j", async (yaml, expected) => {
  expect(await problem(yaml)).toMatch(expected)
})

test.each([
  ["5", /^4:18 pick.one must be text or a map, not 5/],
  ["huge", /cannot be "huge". Choose from: small, large/],
  ["{ widht: 1 }", /Did you mean "width"/],
  ["{ width: wide }", /pick.one.width must be a number/],
  ["{}", /needs width, or height/],
])("the value %s that fits no alternative is one problem", async (value, expected) => {
  const side = (name) => ({
    type: "object",
    properties: { [name]: { type: "number" } },
    required: [name],
    additionalProperties: false,
  })
  const one = { anyOf: [{ type: "string", enum: ["small", "large"] }, side("width"), side("height")] }
  const steps = [{ name: "pick", kind: "check", options: { type: "object", properties: { one } } }]
  expect(await problem(withSteps(`pick: { one: ${value} }`), { builtIns: { steps } })).toMatch(expected)
})

test("only the schemas of the steps that a recipe names are compiled", async () => {
  const steps = [...vocabulary.steps, { name: "unusable", kind: "check", options: { type: "nonsense" } }]
  expect(names(await load(withSteps("axe"), { builtIns: { ...vocabulary, steps } }))).toContain("axe")
})

test("a recipe's text cannot drive the terminal", async () => {
  const { message } = await refusal(withKeys('"a\u001b[2J\u009b": 1'))
  expect(message.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u)
})

test("a recipe that a command built is checked too, and its text is data", async () => {
  const { folder } = workspace()
  const inline = (steps) => loadRecipe({ inline: { site: "https://shop.test", steps }, folder }, vocabulary, { A: "a" })
  const recipe = await Effect.runPromise(inline([{ pages: "/${A}" }, "axe"]))
  expect(optionsOf(recipe, "pages")).toEqual({ urls: ["/${A}"] })
  const { message } = await Effect.runPromise(Effect.flip(inline([{ crawl: { maxPages: 0 } }, "axe"])))
  expect(message).toBe("crawl.maxPages must be at least 1, not 0.")
})
