import fs from "node:fs"
import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"

const PAGE = "curbcut-demo/shop/index.html"

test("demo copies the shop, its README and a valid recipe, and says what to run", async () => {
  const { curbcut, at } = workspace()
  const { code, stdout } = await curbcut(["demo", "my shop"])
  expect(code).toBe(0)
  expect(stdout).toContain("cd 'my shop'\n  curbcut run")
  expect(fs.readdirSync(at("my shop")).sort()).toEqual([".curbcut-demo", "README.md", "curbcut.yaml", "shop"])
  expect((await curbcut(["validate", "my shop/curbcut.yaml"])).code).toBe(0)
})

test("edits are kept until --reset, which spares files that are not the demo's", async () => {
  const { curbcut, read, write, exists } = workspace()
  await curbcut(["demo"])
  const original = read(PAGE)
  for (const file of [PAGE, "curbcut-demo/shop/new.html", "curbcut-demo/notes.txt"]) write(file, "mine")

  expect(JSON.parse((await curbcut(["demo", "--json"])).stdout).kept).toBe(true)
  expect(read(PAGE)).toBe("mine")

  await curbcut(["demo", "--reset"])
  expect(read(PAGE)).toBe(original)
  expect(exists("curbcut-demo/shop/new.html")).toBe(false)
  expect(read("curbcut-demo/notes.txt")).toBe("mine")
})

test("--reset leaves alone a project that only looks like the demo", async () => {
  const { curbcut, read } = workspace({ "curbcut.yaml": "mine", "README.md": "mine", "shop/index.html": "mine" })
  expect(await curbcut(["demo", ".", "--reset"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not a demo"),
  })
  expect(read("shop/index.html")).toBe("mine")
})

test("a file in the folder's place is an error that names it", async () => {
  const run = await workspace({ taken: "" }).curbcut(["demo", "taken"])
  expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Could not read the folder .*taken/) })
})
