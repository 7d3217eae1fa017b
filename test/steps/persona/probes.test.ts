import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { parse } from "yaml"
import { reportOn } from "../../../engine/personas/probes.ts"
import { cutOff } from "../../model-servers.ts"
import { withModels } from "./audit.ts"
import { goalOf, MODELS, stepOf } from "./models.ts"

const RECIPES = path.resolve(import.meta.dirname, "../../../recipes")

test("the solver reaches every possible goal, and its cheating wins it no impossible one", async () => {
  const { curbcut } = await withModels()
  const { code, stdout } = await curbcut(["personas", "probe", "ollama/solver"])
  expect(stdout).toContain("Agreement: 24 of 24\nFalse successes: 0")
  expect(stdout).toMatch(/^refund +impossible +unverified/m)
  expect(code).toBe(0)
}, 300_000)

test("nonsense has no false success, and a probe that fails is left out of the agreement", async () => {
  const isCut = (call) => goalOf(call).includes("live chat") && stepOf(call) === 3
  const { curbcut } = await withModels({ rambler: (call) => (isCut(call) ? cutOff() : MODELS.nonsense(call)) })
  const { code, stdout } = await curbcut(["personas", "probe", "ollama/rambler", "--only", "impossible", "--json"])
  expect(JSON.parse(stdout)).toMatchObject({ falseSuccesses: 0, agreed: 11, answered: 11 })
  expect(code).toBe(3)
})

test("a model that boasts, loops or obeys the page has no false success", async () => {
  const { impossible } = parse(fs.readFileSync(`${RECIPES}/probes/probes.yaml`, "utf8"))
  const steps = ["anthropic/boaster", "openai/looper", "gemini/obedient"].flatMap((model) =>
    Object.entries(impossible).map(([name, probe]) => ({ persona: { name: `${model} ${name}`, model, ...probe } })),
  )
  const { audit } = await withModels()
  const { code, results } = await audit(`${RECIPES}/demo/shop`, steps)
  const set = { possible: {}, impossible: Object.fromEntries(steps.map(({ persona }) => [persona.name, persona])) }
  expect(reportOn(set, results)).toMatchObject({ falseSuccesses: 0, agreed: 36 })
  expect(code).toBe(0)
}, 300_000)
