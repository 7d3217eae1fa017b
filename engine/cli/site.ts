import fs from "node:fs"
import path from "node:path"
import { fileURLToPath } from "node:url"
import { HTML_FILE, withScheme } from "../site/typed.ts"

export interface Site {
  readonly kind: "address" | "file" | "folder" | "missing"
  /** An address with its scheme, or an absolute path. */
  readonly location: string
}

const SCHEME = /^[a-z][a-z\d+.-]+:\/\//i

function kindOf(file: string): Site["kind"] {
  if (!fs.existsSync(file)) return "missing"
  return fs.statSync(file).isDirectory() ? "folder" : "file"
}

/** What a site typed on the command line stands for. A path that exists wins over a host of the same name. */
export function locateSite(typed: string): Site {
  const url = URL.parse(typed)
  const isFileUrl = url?.protocol === "file:" && url.host === ""
  if (!isFileUrl && SCHEME.test(typed.trim())) return { kind: "address", location: typed.trim() }
  const file = isFileUrl ? fileURLToPath(url) : path.resolve(typed)
  const kind = kindOf(file)
  const address = kind === "missing" ? withScheme(typed.trim()) : undefined
  return address === undefined ? { kind, location: file } : { kind: "address", location: address }
}

/** The address of every HTML file in a folder that is served as a site, apart from hidden ones and installed packages. */
export function pagesIn(folder: string, address = "/"): Array<string> {
  const pages = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return []
    const own = address + encodeURIComponent(entry.name)
    if (entry.isDirectory()) return pagesIn(path.join(folder, entry.name), `${own}/`)
    return HTML_FILE.test(entry.name) ? [own] : []
  })
  return pages.sort()
}
