import fs from "node:fs"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { freeName, recipeText, saveRecipe } from "../../dashboard/save-recipe.ts"
import { parseYaml } from "../../engine/recipe/parse.ts"
import { dataOf } from "../../engine/recipe/value.ts"
import { variablesFrom } from "../../engine/recipe/variables.ts"
import { workspace } from "../workspace.ts"

test("any text is read back from a saved recipe as the same text", async () => {
  const pieces = ["${HOME}", "$", "${", "}", ": ", " #", "\n", "- ", "'", '"', "\\", "*a", "!!", "null", "1", "é", " "]
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""))
  const readsBack = fc.property(texts, (text) => {
    const inline = { version: 1, name: text, site: `https://example.com/?q=${text}`, steps: [{ pages: [text] }] }
    const parsed = parseYaml(recipeText(inline, "/"), "saved.yaml", expect.unreachable)
    const { expand } = variablesFrom({ HOME: "expanded" }, expect.unreachable)
    expect(dataOf(expand(parsed, "steps"))).toEqual(inline)
  })
  await fc.assert(readsBack, { seed: 1, numRuns: 500 })
})

test("a folder is saved relative to the recipe", () => {
  const { folder, at } = workspace()
  expect(recipeText({ site: at("dist") }, folder)).toBe("site: ./dist\n")
})

test("saving replaces no file, follows no link and stays in the folder", () => {
  const { at, read, exists } = workspace({ "project/taken.yaml": "mine" })
  fs.symlinkSync(at("outside.yaml"), at("project/link.yaml"))
  for (const name of ["taken", "taken.yaml", "link", "../outside", "a/b", "a\\b", at("outside"), ".env", " ", "nul"]) {
    expect(saveRecipe(name, "new", at("project")), name).toHaveProperty("fault")
  }
  expect([read("project/taken.yaml"), exists("outside.yaml")]).toEqual(["mine", false])
  expect(saveRecipe(" Über uns ", "new", at("project"))).toEqual({ file: "Über uns.yaml" })
  expect(freeName("taken", at("project"))).toBe("taken-2.yaml")
})
