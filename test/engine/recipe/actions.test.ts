import { expect, test } from "vitest"
import { prepareAction } from "../../../engine/recipe/actions.ts"
import { load, optionsOf, problem, refusal, withSteps } from "./recipes.ts"

const doing = (...actions) =>
  withSteps(`state:\n      do:${actions.map((each) => `\n        - ${each}`).join("")}`, "axe")

test("the actions in a step's options are expanded and get their defaults", async () => {
  expect(optionsOf(await load(doing("back", "repeat: [click: a]")), "state").do).toEqual([
    { back: {} },
    { repeat: { do: [{ click: { selector: "a", times: 1 } }] } },
  ])
})

test.each([
  ["clik: a", /^6:11 There is no action named "clik". Did you mean "click"/],
  ["click: { selector: a, times: x }", /click.times must be a whole number/],
  ["click:\n          selector: a", /^7:11 "selector" stands level with the action "click"/],
  ["5", /^6:11 state.do\[0\] must be text or a map/],
])("the action `%s` is a problem", async (action, expected) => {
  expect(await problem(doing(action))).toMatch(expected)
})

test("an action from a recipe knows its line, inside another action too", async () => {
  const recipe = await load(doing("back", "repeat:\n            - click: a"))
  const [back, repeat] = optionsOf(recipe, "state").do.map((call) => prepareAction(recipe, call))
  expect(back.where).toMatch(/recipe\.yaml:6$/)
  expect(prepareAction(recipe, repeat.options.do[0])).toEqual({
    action: recipe.actions.get("click"),
    options: { selector: "a", times: 1 },
    written: { selector: "a", times: 1 },
    where: expect.stringMatching(/recipe\.yaml:8$/),
  })
})

test("a call that a step makes up is expanded, or refused", async () => {
  const recipe = await load(withSteps("axe"))
  const { options, where } = prepareAction(recipe, Object.freeze({ click: "a" }))
  expect({ options, where }).toEqual({ options: { selector: "a", times: 1 }, where: undefined })
  expect(() => prepareAction(recipe, { clik: "a" })).toThrow('Did you mean "click"?')
  expect(() => prepareAction(recipe, { click: {} })).toThrow("click needs selector.")
  expect(() => prepareAction(recipe, undefined)).toThrow("Each action is a name")
})

test("a problem's line is quoted without what it types, unless that is a variable", async () => {
  const quoted = async (text) =>
    (await refusal(doing(`tipe: { label: Pin, text: ${text} }`), { env: { PIN: "1" } })).message
  expect(await quoted("open sesame")).toContain("label: Pin, text: ************}")
  expect(await quoted('"open, sesame"')).not.toContain("sesame")
  expect(await quoted('"${PIN}"')).toContain('text: "${PIN}"')
})
