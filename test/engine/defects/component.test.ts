import { expect, test } from "vitest"
import { componentOf } from "../../../engine/defects/component.ts"

const button = (id, ...classes) => componentOf([{ tag: "button", id, classes, role: null, name: null }])

test("a random suffix does not set a copy of a component apart", () => {
  const suffixes = ["k3j9x2", "kvcaka", "sadk7", "4onnvk", "hlgukyonl5"]
  expect(new Set(suffixes.map((suffix) => button(`menu-${suffix}`)))).toEqual(new Set(["button#menu"]))
  expect(new Set(suffixes.map((suffix) => button(null, `menu_${suffix}`)))).toEqual(new Set(["button.menu"]))
})

test("a suffix that is a word tells components apart", () => {
  const words = ["toggle", "search", "dropdown", "thumbnail", "checkout", "highlight", "address2", "wishlist", "btn"]
  const components = words.map((word) => button(null, `menu-${word}`))
  expect(components).toEqual(words.map((word) => `button.menu-${word.replace("2", "0")}`))
})
