import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"
import { load, vocabulary, withKeys, withSteps } from "./recipes.ts"

const fingerprint = async (yaml, settings) => (await load(yaml, settings)).fingerprint

test("comments, spelling, the name and concurrency leave the fingerprint alone", async () => {
  const plain = withSteps("crawl: { maxPages: 50, exclude: [/a] }", "axe")
  const other = `# Nightly\n${withSteps("crawl:\n      exclude: ['/a']", "axe: {}", "gate: serious")}name: other\nlimits: { concurrency: 1 }`
  expect(await fingerprint(other)).toBe(await fingerprint(plain))
})

test("whatever decides what is audited or found changes it", async () => {
  const newer = { ...vocabulary, steps: vocabulary.steps.map((step) => ({ ...step, version: 2 })) }
  const all = await Promise.all([
    fingerprint(withSteps("axe")),
    fingerprint(withSteps("axe"), { site: "https://preview.test" }),
    fingerprint(withSteps("axe"), { builtIns: newer }),
    fingerprint(withSteps("crawl", "axe")),
    fingerprint(withSteps("crawl: { maxPages: 1 }", "axe")),
    fingerprint(withKeys("standard: all")),
    fingerprint(withKeys("limits: { settleTimeout: 1s }")),
    fingerprint(withKeys('allow: ["${PAY}"]'), { env: { PAY: "https://a.test" } }),
    fingerprint(withKeys('allow: ["${PAY}"]'), { env: { PAY: "https://b.test" } }),
  ])
  expect(new Set(all).size).toBe(all.length)
})

test("an edit to a plugin changes it, and the edited code is what runs", async () => {
  const space = workspace()
  const withCode = (result) => {
    space.write(
      "a.mjs",
      `export default { apiVersion: 1, actions: [{ name: "a", description: "A.", run: () => ${result} }] }`,
    )
    return load(withKeys("plugins: [./a.mjs]"), { space })
  }
  const [before, after] = [await withCode(1), await withCode(2)]
  expect(after.fingerprint).not.toBe(before.fingerprint)
  expect(after.actions.get("a").run()).toBe(2)
})

test("no secret goes into it", async () => {
  const yaml = withSteps('state: { do: [click: "${SECRET}"] }', "axe").replace("//", "//qa:${SECRET}@")
  expect(await fingerprint(yaml, { env: { SECRET: "a" } })).toBe(await fingerprint(yaml, { env: { SECRET: "b" } }))
})
