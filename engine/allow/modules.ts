import fs from "node:fs"
import { createRequire } from "node:module"
import path from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import { moduleResolve } from "import-meta-resolve"

const CODE = /\.[cm]?[jt]s$/
/** A quoted name after `from`, `import`, `require` or `new URL`. One in a comment only adds a file too many. */
const NAMED = /\b(?:from|import|require|URL)(?:[\s(]|\/\*.*?\*\/)*["'`]([^"'`\n]+)["'`]/g

/** As an import finds it, as `require` does, and as a plain path. */
function filesNamed(name: string, from: string): Array<string> {
  const ways = [
    () => fileURLToPath(moduleResolve(name, pathToFileURL(from))),
    () => createRequire(from).resolve(name),
    () => path.resolve(path.dirname(from), name),
  ]
  return ways.flatMap((find) => {
    try {
      const file = find()
      return path.isAbsolute(file) && fs.statSync(file).isFile() ? [fs.realpathSync(file)] : []
    } catch {
      return []
    }
  })
}

/**
 * A plugin's entry file, then all that its code names, with their contents. An installed package counts by the file that
 * is named alone: whoever can change the rest of it can change Curbcut too.
 */
export function modulesOf(entry: string): Map<string, Buffer> {
  const modules = new Map([[entry, fs.readFileSync(entry)]])
  for (const [file, bytes] of modules) {
    if (!CODE.test(file) || file.split(path.sep).includes("node_modules")) continue
    for (const [, name = ""] of bytes.toString().matchAll(NAMED)) {
      for (const found of filesNamed(name, file)) if (!modules.has(found)) modules.set(found, fs.readFileSync(found))
    }
  }
  return modules
}
