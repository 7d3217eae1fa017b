import { expect, test } from "vitest"
import { hasUnreadAdvice, keysIn } from "../../../steps/keyboard/rules/keyboard-trap/advice.ts"

test.each([
  ["Press Ctrl + Shift + m to leave, or F6.", ["Control+Shift+M", "F6"]],
  ["Mit Strg-Enter verlassen", ["Control+Enter"]],
  ["Press the Q key", ["Q"]],
  ["Press a button. Shift+Tab goes back. Alt-text matters.", []],
])("the keys in %j are read", (text, keys) => expect(keysIn(text)).toEqual(keys))

test("advice that names no known key is noticed", () => {
  expect(hasUnreadAdvice("Press the tilde key to exit")).toBe(true)
  expect(hasUnreadAdvice("Press Ctrl+M to exit")).toBe(false)
})
