import { expect, test } from "vitest"
import { load, optionsOf, problem, refusal, withKeys, withSteps } from "./recipes.ts"

test.each([
  ["${A}/${A}", "a/a"],
  ["${UNSET:-x y}", "x y"],
  ["${EMPTY:-x}", "x"],
  ["${A:-x}${UNSET:-}", "a"],
  ["$${A} costs $5", "${A} costs $5"],
  ["${NESTED}", "${A} $&"],
  ["${YAML}", '"\nsteps: []'],
  ["${NUMBER}", "007"],
])("%s expands to %j", async (template, expected) => {
  const env = { A: "a", EMPTY: "", NESTED: "${A} $&", YAML: '"\nsteps: []', NUMBER: "007" }
  expect((await load(withKeys(`name: "${template}"`), { env })).name).toBe(expected)
})

test.each([
  ["shop-${UNSET}", /^4:12 The environment variable UNSET is not set/],
  ["${EMPTY}", /EMPTY is empty/],
  ["${toString}", /toString is not set/],
  ["${{ secrets.NAME }}", /is written \$\{NAME\}/],
])("%s is a problem", async (template, expected) => {
  expect(await problem(withKeys(`name: ${template}`), { env: { EMPTY: "" } })).toMatch(expected)
})

test("a missing variable is the only problem of its value", async () => {
  expect(await problem(withSteps('crawl: { maxPages: "${MOST}" }', "axe"))).toMatch(/MOST is not set/)
})

test("a value that is wholly one variable can be a number or a boolean", async () => {
  const yaml = withSteps('crawl: { maxPages: "${MOST}", robots: "${OBEY}" }', "axe")
  const recipe = await load(`${yaml}limits: { retries: "\${RETRIES:-0}" }`, { env: { MOST: "7", OBEY: "false" } })
  expect(optionsOf(recipe, "crawl")).toEqual({ maxPages: 7, robots: false })
  expect(recipe.limits.retries).toBe(0)
  expect(await problem(withSteps('crawl: { maxPages: "7" }', "axe"))).toMatch(/must be a whole number/)
})

test("no problem prints a variable's value", async () => {
  const steps = ['crawl: { maxPages: "${S}" }', 'state: { do: ["${S}"] }', "axe", "${S}", "gate: ${S}", "report: ${S}"]
  const keys = 'allow: ["${S}"]\nlimits: { viewTimeout: "${S}" }\n'
  const yaml = withSteps(...steps).replace("https://shop.test", "${S}")
  const env = { S: "hunter2.example.com" }
  const errors = [await refusal(yaml + keys, { env })]
  errors.push(await refusal(withKeys('plugins: ["${S}"]'), { env }), await refusal(withKeys("extends: ${S}"), { env }))
  expect(errors.flatMap(({ problems }) => problems)).toHaveLength(10)
  expect(JSON.stringify(errors.map(({ message, problems }) => [message, problems]))).not.toContain("hunter2")
})

test("the recipe records which variables it took, and where", async () => {
  const yaml = withSteps("pages: /${PAGE}${UNSET:-}", "axe").replace("https://shop.test", "${SITE}")
  const { variables } = await load(yaml, { env: { SITE: "https://shop.test", PAGE: "a" } })
  expect(variables).toEqual([
    { name: "SITE", usedIn: "site", where: expect.stringMatching(/recipe\.yaml:2$/) },
    { name: "PAGE", usedIn: "steps", where: expect.stringMatching(/recipe\.yaml:4$/) },
  ])
})
