import { expect, test } from "vitest"
import { defaultConcurrency } from "../../../engine/recipe/concurrency.ts"

const GB = 2 ** 30

test.each([
  [2, 16 * GB, 3],
  [64, 256 * GB, 8],
  [16, 2 * GB, 4],
  [4, GB / 2, 1],
])("%i processors and %i bytes get %i pages at a time", (processors, memory, pages) => {
  expect(defaultConcurrency({ processors, memory })).toBe(pages)
})
