import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"
import { load, names, optionsOf, problem, refusal, withKeys, withSteps } from "./recipes.ts"

const child = (keys = "") => `version: 1\nextends: team/base.yaml\n${keys}`
const base = (yaml) => ({ files: { "team/base.yaml": yaml } })

test("maps merge, allow adds up, and other values replace the base's", async () => {
  const keys = "standard: all\nlimits: { retries: 5, concurrency: 1 }\nallow: [https://a.test]"
  const recipe = await load(
    child("standard: wcag2a\nlimits: { retries: 0 }\nallow: [https://b.test]"),
    base(withKeys(keys)),
  )
  expect(recipe).toMatchObject({
    standard: "wcag2a",
    limits: { retries: 0, concurrency: 1 },
    allow: ["https://a.test", "https://b.test"],
  })
})

test("a step replaces all of that name in the base, and the rest combine in the order of their kinds", async () => {
  const yaml = withSteps("pages: /a", "pages: /b", "crawl", "axe", "gate: minor")
  const recipe = await load(child("steps: [pages: /c, state, baseline]"), base(yaml))
  expect(names(recipe)).toEqual(["crawl", "pages", "state", "axe", "baseline", "gate", "report"])
  expect(optionsOf(recipe, "pages")).toEqual({ urls: ["/c"] })
  expect(optionsOf(recipe, "gate")).toEqual({ failOn: "minor" })
})

test("paths stay relative to the file that holds them", async () => {
  const space = workspace({ "team/base.yaml": "version: 1\nsite: public\nsteps: [axe]", "team/public/index.html": "" })
  const { site, steps } = await load(child("steps: [flow]"), { space })
  expect(site.root).toBe(space.at("team/public"))
  expect(steps.slice(0, 2).map(({ folder }) => folder)).toEqual([space.at("team"), space.folder])
})

test("the variables of what is replaced are not needed", async () => {
  const yaml = 'version: 1\nname: ${A}\nsite: ${B}\nsteps: [pages: "${C}", axe]'
  const recipe = await load(child("name: own\nsite: https://own.test\nsteps: [pages: /own]"), base(yaml))
  expect(recipe).toMatchObject({ name: "own", variables: [] })
})

test("of several bases the later wins, and one that they share is applied once", async () => {
  const files = {
    "shared.yaml": withKeys("name: shared\nstandard: all"),
    "a.yaml": "version: 1\nextends: shared.yaml\nname: a\nstandard: wcag2a",
    "b.yaml": "version: 1\nextends: shared.yaml\nname: b",
  }
  expect(await load("version: 1\nextends: [a.yaml, b.yaml]", { files })).toMatchObject({
    name: "b",
    standard: "wcag2a",
  })
})

test("a problem points into the file that holds it", async () => {
  const { problems } = await refusal(child("limits: { retries: -1 }"), base(withKeys("limits: { concurrency: 0 }")))
  expect(problems.map(({ file, line }) => `${file.split("/").at(-1)}:${line}`).sort()).toEqual([
    "base.yaml:4",
    "recipe.yaml:3",
  ])
})

test("a missing base and a circle are problems", async () => {
  expect(await problem(child())).toMatch(/^2:10 Cannot extend "team\/base.yaml". There is no such file/)
  const circle = await problem(child(), base("version: 1\nextends: ../recipe.yaml"))
  expect(circle).toMatch(/circle: .*recipe.yaml -> .*base.yaml -> .*recipe.yaml/)
})
