import fs from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import { digestOf } from "../ids.ts"
import { VERSION } from "../version.ts"

function fontFolders(): Array<string> {
  const home = os.homedir()
  const { WINDIR = "C:/Windows", LOCALAPPDATA = home, XDG_DATA_HOME = `${home}/.local/share` } = process.env
  if (process.platform === "win32") return [`${WINDIR}/Fonts`, `${LOCALAPPDATA}/Microsoft/Windows/Fonts`]
  if (process.platform === "darwin") return ["/System/Library/Fonts", "/Library/Fonts", `${home}/Library/Fonts`]
  const settings = [process.env["FONTCONFIG_PATH"] ?? "/etc/fonts", `${home}/.config/fontconfig`]
  return ["/usr/share/fonts", "/usr/local/share/fonts", `${XDG_DATA_HOME}/fonts`, `${home}/.fonts`, ...settings]
}

/** Names and sizes, since times differ between two machines that have the same files. */
async function listingOf(folder: string): Promise<Array<string>> {
  const found = await fs.readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])
  const files = found.filter((each) => !each.isDirectory() && !each.name.startsWith("."))
  const lines = files.map(async ({ parentPath, name }) => {
    const file = path.join(parentPath, name)
    return `${path.relative(folder, file)} ${(await fs.stat(file).catch(() => undefined))?.size}`
  })
  return (await Promise.all(lines)).sort()
}

/** The build of Curbcut, whose files are named by their content, and what the system adds to a page's looks. */
export async function machineDigest(): Promise<string> {
  const listings = await Promise.all([import.meta.dirname, ...fontFolders()].map(listingOf))
  return digestOf([VERSION, process.platform, process.arch, process.env["FONTCONFIG_FILE"], listings])
}
