import { expect, test } from "vitest"
import { metOnlyIn } from "../../../../engine/cli/by-hand/reading.ts"

const said = (...texts) => texts.map((text) => ({ text }))
const button = (index, text) => ({ text, role: "button", element: { frame: "top", index } })

test("a real reader's phrases are compared by their words, counting repeats", () => {
  expect(metOnlyIn(said("More", "Boots", "More", "Menu"), said("More", "Boots"))).toEqual(said("More", "Menu"))
})

test("an element whose words change is met in both directions, and its namesake is not", () => {
  const forward = [button(1, "button, 9 left"), button(2, "button, Buy")]
  const backward = [button(3, "button, Buy"), button(1, "button, 8 left")]
  expect(metOnlyIn(forward, backward)).toEqual([button(2, "button, Buy")])
})
