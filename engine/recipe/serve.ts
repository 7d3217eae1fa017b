import fs from "node:fs"
import path from "node:path"
import { DEFAULT_PATIENCE } from "../../schemas/recipe.ts"
import { millisecondsOf } from "./duration.ts"
import type { RecipeFile } from "./files.ts"
import type { Report } from "./problems.ts"
import type { Serve } from "./recipe.ts"
import { dataOf, isText, show, valueAt, type Value } from "./value.ts"

interface Written extends Partial<Pick<Serve, "ready" | "reuse">> {
  readonly env?: Readonly<Record<string, string | number | boolean>>
}

/** A POSIX shell reads `${NAME}` as a recipe does. Left to it, a variable's value is never run, and is in no command line. */
function forShell({ content, template }: Value<string>): string {
  return template === undefined || process.platform === "win32" ? content : template.replaceAll("$${", () => "${")
}

export function withoutServe({ folder, root }: RecipeFile): RecipeFile {
  return { folder, root: { ...root, content: new Map([...root.content].filter(([key]) => key !== "serve")) } }
}

/** Resolves the `serve` that the schema has passed. */
export function resolveServe(settings: Value, files: ReadonlyArray<RecipeFile>, report: Report): Serve | undefined {
  const given = valueAt(settings, ["serve"])
  if (given === undefined) return undefined
  const command = valueAt(given, ["command"]) ?? given
  if (!isText(command)) return undefined
  const { ready, reuse = false, env = {} } = isText(given) ? {} : (dataOf(given) as Written)

  const named = valueAt(given, ["folder"])
  const giver = files.findLast(({ root }) => {
    const own = valueAt(root, ["serve"])
    return own && (isText(own) || valueAt(own, [named ? "folder" : "command"]))
  })
  const folder = path.resolve(giver?.folder ?? "", named && isText(named) ? named.content.trim() : "")
  if (named && !(fs.existsSync(folder) && fs.statSync(folder).isDirectory())) {
    report(`serve.folder is ${show(named)}, and no folder has that path. Give a path from the recipe.`, named.place)
  }
  return {
    command: forShell(command),
    folder,
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])),
    ready,
    timeout: millisecondsOf("serve.timeout", valueAt(given, ["timeout"]) ?? { content: DEFAULT_PATIENCE }, report),
    reuse,
  }
}
