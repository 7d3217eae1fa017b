import fs from "node:fs/promises"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"

export interface TemplateChoice {
  readonly template: string
  readonly file: string
}

const LARGEST = 1024 * 1024

async function readTemplate(template: string, folder: string): Promise<string> {
  const file = path.resolve(folder, template)
  const stats = await fs.stat(file).catch(() => undefined)
  if (!stats?.isFile()) throw new Error(`There is no template ${template}. Give a file's path, relative to the recipe.`)
  if (stats.size > LARGEST) throw new Error(`${template} is larger than 1 MB, the limit for a template.`)
  const bytes = await fs.readFile(file)
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new Error(`${template} is not UTF-8. Save it in that encoding.`, { cause })
  }
}

/** Throws for whatever can be known to be wrong before there are results. */
export async function loadTemplate(
  { template, file }: TemplateChoice,
  folder: string,
): Promise<(results: Results) => string> {
  const name = path.normalize(file)
  if (path.isAbsolute(name) || ["..", "."].includes(name.split(path.sep)[0] ?? "") || name.endsWith(path.sep)) {
    throw new Error(`${file} is not a file inside the output folder. Give a name such as team.md.`)
  }
  if (name.toLowerCase() === "results.json") throw new Error("Every run writes results.json. Choose another file.")
  const text = await readTemplate(template, folder)
  // oxlint-disable-next-line no-restricted-imports -- A template is a reporter that the recipe supplies, so no list holds it.
  const { compileTemplate } = await import("../../reporters/template.ts")
  return compileTemplate({ name: template, text, file })
}
