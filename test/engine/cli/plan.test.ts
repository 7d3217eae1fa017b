import { expect, test } from "vitest"
import { serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

test("plan describes a run with no browser, request or file", async () => {
  const site = await serve({})
  const steps = [{ crawl: { maxPages: 37 } }, "axe"]
  const recipe = { version: 1, name: "shop", site: site.origin, limits: { concurrency: 3, viewTimeout: "45s" }, steps }
  const { curbcut, exists } = workspace({ "curbcut.yaml": JSON.stringify(recipe) })

  const { code, stdout } = await curbcut(["plan"], { CURBCUT_BROWSER: "absent" })
  expect(code).toBe(0)
  for (const fact of [site.origin, "wcag22aa", "45s", "37", "serious or worse"]) expect(stdout).toContain(fact)

  const plan = JSON.parse((await curbcut(["plan", "--json"])).stdout)
  expect(plan.limits).toMatchObject({ concurrency: 3, viewTimeout: 45_000 })
  expect(plan.steps.map(({ name }) => name)).toEqual(["crawl", "axe", "gate", "report"])
  expect(site.requests).toEqual([])
  expect(exists(".curbcut")).toBe(false)
})

test.each([[[]], [["--json"]]])("plan %j shows a variable's name, not its value", async (flags) => {
  const recipe = `version: 1
name: shop
site: "https://\${HOST}/?key=\${KEY}"
plugins: [./own.mjs]
steps:
  - axe
  - own: { text: "\${KEY}" }
`
  const plugin = `export default { apiVersion: 1, steps: [{
    name: "own", kind: "judge", version: 1, description: "Own.", options: { type: "object" },
    describe: ({ text }) => "Send " + text + " and " + JSON.stringify(text), run() {},
  }] }`
  const { curbcut } = workspace({ "curbcut.yaml": recipe, "own.mjs": plugin })
  const { code, stdout } = await curbcut(["plan", ...flags], { HOST: "Hidden.Example", KEY: 'swörd "fish"' })
  expect(code).toBe(0)
  expect(stdout).not.toMatch(/hidden|fish/i)
  expect(stdout).toContain("HOST")
  expect(stdout).toContain("Send ${KEY}")
})
