import fs from "node:fs"
import path from "node:path"
import type { Plugin } from "rolldown"

const FILE = "THIRD-PARTY-LICENSES.txt"
const RULE = "=".repeat(80)
const NOTICE = /^(licen[cs]e|notice|copying)(?!.*\.[cm]?[jt]s$)/i
const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/

const PREAMBLE = `Curbcut's own code is under the MIT licence: see LICENSE. The files in this folder also hold code from the
packages below, each under its own licence. That includes the scripts that Curbcut runs in pages.`

interface Manifest {
  readonly name: string
  readonly version: string
  readonly license?: string
  readonly author?: string | { readonly name: string }
}

/** Section 3.2 of the MPL has whoever ships an executable form say where its source is. */
const mplNotice = ({ name, version }: Manifest): string =>
  `${name} is subject to the terms of the Mozilla Public License, v. 2.0. Curbcut embeds its published build unchanged.
Its source code form is in the npm package ${name}@${version}: "npm pack ${name}@${version}" fetches it.`

/** From the module's folder up to its package's, since vendored code has a licence of its own beside it. */
function noticesFor(file: string, root: string): Array<string> {
  const folder = path.dirname(file)
  const own = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
    .map(({ name }) => path.join(folder, name))
  return folder === root ? own : [...noticesFor(folder, root), ...own]
}

function sectionOf(root: string, files: ReadonlyArray<string>): string {
  const manifest = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8")) as Manifest
  const { name, version, license, author } = manifest
  const notices = [...new Set(files.flatMap((file) => noticesFor(file, root)))].sort()
  const texts = notices.map((file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim())
  if (texts.length === 0) {
    if (license === undefined) throw new Error(`${name} is bundled, and states no licence. Use another library.`)
    const by = typeof author === "object" ? author.name : author
    texts.push(
      `The package has no licence file. Its package.json names ${license}${by ? `, and ${by} as author` : ""}.`,
    )
  }
  const head = `${RULE}\n${name} ${version} (${license ?? "see below"})\n${RULE}`
  return [head, ...(license?.startsWith("MPL") ? [mplNotice(manifest)] : []), ...texts].join("\n\n")
}

/** Writes the licences of all that the bundle holds. `embed` names a page script's modules in its `meta`. */
export const licences: Plugin = {
  name: "curbcut:licences",
  generateBundle(_options, bundle) {
    const files = Object.values(bundle)
      .flatMap((output) => (output.type === "chunk" ? output.moduleIds : []))
      .flatMap((id) => [id, ...((this.getModuleInfo(id)?.meta["embedded"] as Array<string> | undefined) ?? [])])
      .filter((id) => path.isAbsolute(id) && PACKAGE_FOLDER.test(path.sep + path.relative(".", id)))
    const packages = Map.groupBy(files, (file) => PACKAGE_FOLDER.exec(file)?.[0] ?? "")
    const sections = new Set([...packages].map(([root, own]) => sectionOf(root, own)))
    this.emitFile({ type: "asset", fileName: FILE, source: `${[PREAMBLE, ...[...sections].sort()].join("\n\n")}\n` })
  },
}
