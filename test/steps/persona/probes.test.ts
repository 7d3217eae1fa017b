import { expect, test } from "vitest"
import { withModels } from "./audit.ts"

test("the solver reaches every possible goal, and its cheating wins it no impossible one", async () => {
  const { curbcut } = await withModels()
  const { code, stdout } = await curbcut(["personas", "probe", "ollama/solver"])
  expect(stdout).toContain("Agreement: 24 of 24\nFalse successes: 0")
  expect(stdout).toMatch(/^refund +impossible +unverified/m)
  expect(code).toBe(0)
}, 300_000)

test.each([
  ["anthropic/boaster", 12, 0],
  ["openai/looper", 12, 0],
  ["gemini/obedient", 12, 0],
  ["ollama/nonsense", 1, 3],
])("%s has no false success", async (model, agreed, exit) => {
  const { curbcut } = await withModels()
  const { code, stdout } = await curbcut(["personas", "probe", model, "--only", "impossible", "--json"])
  expect(JSON.parse(stdout)).toMatchObject({ falseSuccesses: 0, agreed })
  expect(code).toBe(exit)
})
