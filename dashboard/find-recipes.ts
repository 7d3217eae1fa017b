import fs from "node:fs"
import path from "node:path"
import { DEFAULT_RECIPE } from "../engine/cli/recipe-file.ts"
import { readText } from "../engine/recipe/files.ts"

const DEEPEST = 2
/** The working folder may be a home folder. */
const MOST_FOLDERS = 500

export const YAML_FILE = /\.ya?ml$/i

// By its text, so that a recipe with a mistake is listed too, and running it shows the mistake.
const VERSION = /(^|[{,] *)["']?version["']? *: *1(?![\d.])/m
const RECIPE_KEY = /(^|[{,] *)["']?(steps|extends)["']? *:/m

function isRecipe(file: string): boolean {
  if (path.basename(file) === DEFAULT_RECIPE) return true
  const read = readText(file)
  return "text" in read && VERSION.test(read.text) && RECIPE_KEY.test(read.text)
}

function entriesOf(folder: string): Array<fs.Dirent> {
  try {
    return fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    // A folder that may not be read holds no recipe that could be run.
    return []
  }
}

/** The recipes in `root` and two levels of folders below it, by relative path, the nearest first. No link is followed. */
export function findRecipes(root: string): Array<string> {
  const found: Array<string> = []
  const folders = [{ prefix: "", depth: 0 }]
  for (const { prefix, depth } of folders) {
    for (const entry of entriesOf(path.join(root, prefix))) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue
      const name = prefix + entry.name
      if (entry.isFile() && YAML_FILE.test(name) && isRecipe(path.join(root, name))) found.push(name)
      if (entry.isDirectory() && depth < DEEPEST && folders.length < MOST_FOLDERS) {
        folders.push({ prefix: `${name}/`, depth: depth + 1 })
      }
    }
  }
  return found
}
