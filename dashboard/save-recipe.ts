import fs from "node:fs"
import path from "node:path"
import { Document, visit } from "yaml"
import { messageOf } from "../engine/errors.ts"
import { portablePath } from "../engine/paths.ts"
import { withoutVariables } from "../engine/recipe/variables.ts"
import { YAML_FILE } from "./find-recipes.ts"

type Inline = Readonly<Record<string, unknown>>

/** One segment of a path, and no hidden file. */
const FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,59}$/u
/** Windows takes these for devices, with any extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d) *\./i

/** The YAML of a recipe that a command built. Its text was data, so none of it may become a variable. */
export function recipeText(inline: Inline, folder: string): string {
  const { site } = inline
  const isPath = typeof site === "string" && path.isAbsolute(site)
  const document = new Document(isPath ? { ...inline, site: `./${portablePath(folder, site)}` } : inline)
  visit(document, {
    Scalar(position, node) {
      if (position !== "key" && typeof node.value === "string") node.value = withoutVariables(node.value)
    },
  })
  return document.toString({ lineWidth: 0 })
}

/** A name after the recipe's own, which no file in `folder` has. */
export function freeName(name: string, folder: string): string {
  const stem =
    name
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 50) ?? "audit"
  let file = `${stem}.yaml`
  for (let copy = 2; fs.existsSync(path.join(folder, file)); copy++) file = `${stem}-${copy}.yaml`
  return file
}

/** Writes a new file straight into `folder`. */
export function saveRecipe(typed: string, text: string, folder: string): { file: string } | { fault: string } {
  const name = typed.trim()
  if (name === "") return { fault: "Enter a name for the file, such as home-page." }
  const file = YAML_FILE.test(name) ? name : `${name}.yaml`
  if (!FILE_NAME.test(file.replace(YAML_FILE, "")) || DEVICE_NAME.test(file)) {
    return { fault: "Use a plain name of up to 60 letters, digits, spaces, dots and hyphens, such as home-page." }
  }
  try {
    // `wx` fails on whatever has that name, a link to elsewhere too.
    fs.writeFileSync(path.join(folder, file), text, { flag: "wx" })
    return { file }
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EEXIST"
    return {
      fault: isTaken
        ? `There is already a file named ${file}, and it was left as it is. Choose another name.`
        : `The file could not be written: ${messageOf(error)}. Check the folder’s permissions and the free space.`,
    }
  }
}
