import { expect, test } from "vitest"
import { FIXES } from "../../steps/axe/fixes.ts"
import { RULES } from "../../steps/axe/rule-set.ts"

test("each of axe's rules has a fix, and each fix a rule", () => {
  expect(Object.keys(FIXES).sort()).toEqual(Object.keys(RULES).sort())
})
