import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../../errors.ts"
import { portablePath } from "../../paths.ts"
import { withoutVariables } from "../../recipe/variables.ts"
import { defineCommand } from "../command.ts"
import { packaged, withFiles } from "../files.ts"
import { argument, json } from "../flags.ts"
import { DEFAULT_RECIPE, readRecipe } from "../recipe-file.ts"
import { nameOf, scanRecipe } from "../scan-recipe.ts"
import { locateSite } from "../site.ts"
import { print, printJson } from "../terminal.ts"

const SCHEMA = "schemas/recipe.v1.json"

const fromHere = (file: string): string => portablePath(process.cwd(), file)

/** The project's own copy, where it has one, since that path also holds on a colleague's machine. */
function schemaPath(): string {
  const installed = `./node_modules/curbcut/${SCHEMA}`
  return fs.existsSync(installed) ? installed : fromHere(packaged(SCHEMA))
}

const starter = (name: string, site: string): string => `# yaml-language-server: $schema=${schemaPath()}
version: 1
name: ${name}

# An address, a folder or an HTML file. "curbcut run --site" points the same recipe elsewhere.
site: ${site}

steps:
  # Which pages? "sitemap" and "pages" are the other sources.
  - crawl: { maxPages: 100 }
  # What is wrong on each?
  - axe
  # What fails the build? One of minor, moderate, serious, critical and none.
  - gate: { failOn: serious }
  # What is written, besides results.json?
  - report: [html]
`

export const init = defineCommand({
  name: "init",
  description: `Write a first recipe, ${DEFAULT_RECIPE}`,
  inputs: { site: argument("site", "An address, a folder or an HTML file", "http://localhost:3000"), json },
  examples: { "curbcut init https://example.com": "For a live site", "curbcut init dist": "For a built folder" },
  run: Effect.fnUntraced(function* (inputs) {
    const file = path.resolve(DEFAULT_RECIPE)
    if (fs.existsSync(file)) {
      return yield* new CurbcutError({ message: `${file} already exists. Edit it, or delete it to start again.` })
    }
    const { kind, location } = locateSite(inputs.site)
    // A path is not checked, since its folder may not be built yet.
    if (kind === "address") yield* readRecipe({ inline: scanRecipe({ site: location }, {}), folder: process.cwd() }, {})

    const { stringify } = yield* Effect.promise(() => import("yaml"))
    const scalar = (text: string): string =>
      stringify(withoutVariables(text), { lineWidth: 0, blockQuote: false }).trimEnd()
    const site = kind === "address" ? location : `./${fromHere(location)}`
    const recipe = starter(scalar(nameOf(process.cwd())), scalar(site))
    yield* withFiles(`write ${file}`, () => fs.writeFileSync(file, recipe, { flag: "wx" }))
    if (inputs.json) return yield* printJson({ file, site })
    yield* print(
      `Wrote ${DEFAULT_RECIPE}, for ${site}. Next:\n  curbcut plan   shows what it would do\n  curbcut run    does it`,
    )
  }),
})
