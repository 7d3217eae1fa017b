import fs from "node:fs"
import path from "node:path"

/** Where a path leads, or would once it existed. Nothing, for a link that leads nowhere: a write would follow it. */
export function realPathOf(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file)
  } catch {
    const parent = path.dirname(file)
    const isLink = fs.existsSync(parent) && isSymbolicLink(file)
    const home = isLink || parent === file ? undefined : realPathOf(parent)
    return home === undefined ? undefined : path.join(home, path.basename(file))
  }
}

function isSymbolicLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink()
  } catch {
    return false
  }
}

/** The symbolic links in a folder, at any depth. None for a file. */
export function linksIn(folder: string): Array<string> {
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory()) return []
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name)
    if (entry.isSymbolicLink()) return [file]
    return entry.isDirectory() ? linksIn(file) : []
  })
}
