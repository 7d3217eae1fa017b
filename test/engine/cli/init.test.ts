import { expect, test } from "vitest"
import { NAMELESS, page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

test("init writes a valid recipe, which names a schema that exists", async () => {
  const { curbcut, read, exists } = workspace()
  expect((await curbcut(["init"])).code).toBe(0)
  const [, schema] = /^# yaml-language-server: \$schema=(.+)\n/.exec(read("curbcut.yaml"))
  expect(exists(schema)).toBe(true)
  expect((await curbcut(["validate"])).code).toBe(0)
})

test("the recipe runs, whatever the folder is called", async () => {
  const { curbcut } = workspace({ "out: #1 ${HOME}/index.html": page(NAMELESS) })
  await curbcut(["init", "out: #1 ${HOME}"])
  expect((await curbcut(["run"])).code).toBe(2)
})

test("a host gets its scheme", async () => {
  const { stdout } = await workspace().curbcut(["init", "localhost:8080", "--json"])
  expect(JSON.parse(stdout).site).toBe("http://localhost:8080")
})

test("init never overwrites a recipe", async () => {
  const { curbcut, read } = workspace({ "curbcut.yaml": "mine" })
  expect(await curbcut(["init"])).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") })
  expect(read("curbcut.yaml")).toBe("mine")
})

test("init writes nothing for an address that no recipe can have", async () => {
  const { curbcut, exists } = workspace()
  expect((await curbcut(["init", "ftp://localhost"])).code).toBe(1)
  expect(exists("curbcut.yaml")).toBe(false)
})
