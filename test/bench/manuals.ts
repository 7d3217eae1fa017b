import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"

/** Debian packages. Each is served under its own name. */
export const MANUALS = ["postgresql-doc-15", "python3.11-doc", "python-django-doc"] as const
/** Never profile this one: it shows whether what was tuned on the others holds elsewhere. */
export const UNSEEN = "apache2-doc"
export type Manual = (typeof MANUALS)[number] | typeof UNSEEN

export const folderOf = (manual: Manual): string => `/usr/share/doc/${manual}/${manual === UNSEEN ? "manual" : "html"}`

const isInstalled = (manual: Manual): boolean => fs.existsSync(path.join(folderOf(manual), "index.html"))

function aptGet(...parameters: Array<string>): void {
  // With -n, sudo fails where it would ask for a password.
  const [command, ...before] = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "-n", "apt-get"]
  spawnSync(command, [...before, ...parameters], { stdio: ["ignore", "ignore", "inherit"] })
}

function install(manual: Manual): void {
  console.error(`Installing ${manual} with apt-get.`)
  aptGet("update")
  aptGet("install", "--yes", "--no-install-recommends", manual)
  if (isInstalled(manual)) return
  throw new Error(
    `The benchmark needs ${folderOf(manual)}, and could not install it. On Debian 12, run "sudo apt-get install ${manual}". ` +
      "A slim container image leaves out /usr/share/doc: first remove that path-exclude from /etc/dpkg/dpkg.cfg.d.",
  )
}

/** The paths of all its pages on the server, sorted. Installs the manual if it is missing. */
export function pagesOf(manual: Manual): Array<string> {
  if (!isInstalled(manual)) install(manual)
  return fs
    .readdirSync(folderOf(manual), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".html") && (manual !== UNSEEN || file.startsWith("en/")))
    .sort()
    .map((file) => `/${manual}/${file}`)
}

export function atEvenSteps<Item>(items: ReadonlyArray<Item>, count: number): Array<Item> {
  const length = Math.min(count, items.length)
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]!)
}

/** `count` pages, shared equally among the manuals. */
export function sample(manuals: ReadonlyArray<Manual>, count: number): Array<string> {
  return manuals.flatMap((manual, index) => atEvenSteps(pagesOf(manual), Math.ceil((count - index) / manuals.length)))
}
