import fs from "node:fs"
import path from "node:path"
import { RECIPE_VERSION } from "../../schemas/recipe.ts"
import { messageOf } from "../errors.ts"
import { shortPath } from "../paths.ts"
import { parseYaml } from "./parse.ts"
import type { Report } from "./problems.ts"
import type { RecipeSource } from "./recipe.ts"
import { isList, isMap, isText, show, valueOf, type MapValue, type Value } from "./value.ts"
import type { Expand } from "./variables.ts"

const LARGEST = 1024 * 1024
/** A line break in YAML, but not to its parser. */
const LONE_CR = /\r(?!\n)/g

export interface RecipeFile {
  /** Where its relative paths start. */
  readonly folder: string
  readonly root: MapValue
}

/** A recipe and all that it extends: each file once, after its bases. Nothing, if any of them is unreadable. */
export function readFiles(
  source: RecipeSource,
  expand: Expand,
  report: Report,
  readFile: ReadText = readText,
): Array<RecipeFile> | undefined {
  const files: Array<RecipeFile> = []
  const seen = new Set<string>()

  function add(root: Value | undefined, folder: string, chain: ReadonlyArray<string>): boolean {
    if (root === undefined || !isMap(root)) return false
    const named = expand(root.content.get("extends") ?? { content: null }, "extends")
    const bases = isList(named) ? named.content : named.content === null ? [] : [named]
    const added = bases.map((base) => {
      if (isText(base)) return open(path.resolve(folder, base.content), chain, base)
      if (!base.broken) report(`extends takes the path of a recipe, or a list of them, not ${show(base)}.`, base.place)
      return false
    })
    files.push({ folder, root })
    return added.every(Boolean)
  }

  function open(file: string, chain: ReadonlyArray<string>, reference?: Value): boolean {
    const read = readFile(file)
    if ("fault" in read) {
      if (reference) report(`Cannot extend ${show(reference)}. ${read.fault}`, reference.place)
      else report(read.fault, { file: shortPath(file) })
      return false
    }
    const identity = fs.realpathSync(file)
    if (chain.includes(identity)) {
      const circle = [...chain.slice(chain.indexOf(identity)), identity].map(shortPath).join(" -> ")
      report(`These recipes extend each other in a circle: ${circle}. Remove one link.`, reference?.place)
      return false
    }
    if (seen.has(identity)) return true
    seen.add(identity)
    const root = parseYaml(read.text, shortPath(file), report)
    return isRecipe(root, shortPath(file), report) && add(root, path.dirname(file), [...chain, identity])
  }

  const whole = "file" in source ? open(source.file, []) : add(valueOf(source.inline), source.folder, [])
  return whole ? files : undefined
}

const NOT_UTF8 = "The file is not UTF-8 text: it may be UTF-16, or in a legacy encoding. Save it as UTF-8."

export type ReadText = (file: string) => { readonly text: string } | { readonly fault: string }

export function readText(file: string): ReturnType<ReadText> {
  try {
    const stats = fs.statSync(file)
    if (!stats.isFile()) return { fault: "This is not a file. Name the recipe's YAML file." }
    if (stats.size > LARGEST) return { fault: "The file is larger than 1 MB, the limit for a recipe." }
    const text = new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(file))
    return text.includes("\0") ? { fault: NOT_UTF8 } : { text: text.replace(LONE_CR, "\n") }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") return { fault: NOT_UTF8 }
    if (code === "ENOENT")
      return { fault: "There is no such file. Check the path, or write a recipe with curbcut init." }
    return { fault: `The file cannot be read (${code ?? messageOf(error)}). Check its path and permissions.` }
  }
}

/** Whether the rest is worth checking: of another version, every message might be wrong. */
function isRecipe(root: Value | undefined, file: string, report: Report): boolean {
  if (root === undefined) return false
  if (!isMap(root)) {
    const fault = root.content === null ? "The file is empty." : "This is not a recipe."
    report(`${fault} A recipe is a map with version, site and steps: curbcut init writes one.`, root.place ?? { file })
    return false
  }
  const version = root.content.get("version")
  if (version === undefined) report(`The recipe has no version. Add "version: ${RECIPE_VERSION}".`, root.place)
  if (version === undefined || version.content === RECIPE_VERSION) return true
  const isLater = typeof version.content === "number" && version.content > RECIPE_VERSION
  const advice = isLater ? "Upgrade Curbcut to run it." : `Write "version: ${RECIPE_VERSION}", without quotes.`
  report(
    `This Curbcut reads recipes of version ${RECIPE_VERSION}, and this one's is ${show(version)}. ${advice}`,
    version.place,
  )
  return false
}
