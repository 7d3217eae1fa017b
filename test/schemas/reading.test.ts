import { expect, test } from "vitest"
import { seek } from "../../schemas/reading.ts"

const phrases = [{ text: "a", kind: "link" }, { text: "b" }, { text: "c", kind: "link" }]
const isLink = ({ kind }) => kind === "link"

test("a reader steps and jumps either way, and stops at the ends", () => {
  expect([-1, 0, 2].map((from) => seek(phrases, from, "forward"))).toEqual([0, 1, undefined])
  expect([3, 2, 0].map((from) => seek(phrases, from, "backward", isLink))).toEqual([2, 0, undefined])
})
