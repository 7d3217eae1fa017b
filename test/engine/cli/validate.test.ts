import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"

const recipe = (step) => `version: 1\nname: test\nsite: http://localhost:3000\nsteps:\n  - ${step}\n`
const FILES = { "bad.yaml": recipe("axx"), "good.yaml": recipe("axe") }

test("validate checks every recipe, and exits 1 if any is bad", async () => {
  const { code, stdout, stderr } = await workspace(FILES).curbcut(["validate", "bad.yaml", "absent.yaml", "good.yaml"])
  expect({ code, stdout }).toEqual({ code: 1, stdout: "good.yaml is valid.\n" })
  expect(stderr).toContain("bad.yaml:5:5")
  expect(stderr).toContain("absent.yaml")
})

test("--json gives each recipe's problems", async () => {
  const { code, stdout, stderr } = await workspace(FILES).curbcut(["validate", "good.yaml", "bad.yaml", "--json"])
  expect({ code, stderr }).toEqual({ code: 1, stderr: "" })
  expect(JSON.parse(stdout)).toMatchObject({
    valid: false,
    recipes: [
      { file: "good.yaml", valid: true, problems: [] },
      { file: "bad.yaml", valid: false, problems: [{ message: expect.stringContaining("axx") }] },
    ],
  })
})

test("with no recipe in the folder, the error leads to init", async () => {
  expect(await workspace().curbcut(["validate"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("curbcut init"),
  })
})
