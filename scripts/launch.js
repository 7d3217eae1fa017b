// Usage: node scripts/launch.js [NEED...] -- COMMAND [ARGUMENT...]
//
// Runs a command on a fresh clone: gets a new enough Node and the dependencies, then each NEED of set-up.ts.
// Plain JavaScript with no dependency, because it starts under whatever Node the machine has.
import { spawnSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { fileURLToPath } from "node:url"
import { isSupportedNode, OLDEST_NODE } from "../entry/node-version.js"

const isWindows = process.platform === "win32"
const OWN_NODE = isWindows ? ".node/node.exe" : ".node/bin/node"

function fail(message) {
  console.error(message)
  process.exit(1)
}

/** Ends this process as the command ended, unless it succeeded. */
function run(command, ...words) {
  // On Windows, npm and the programs that it installs are batch files.
  const shell = isWindows && command !== "node"
  const { status, signal, error } = spawnSync(command, words, { stdio: "inherit", shell })
  if (error) fail(`Could not run ${command}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 128 + os.constants.signals[signal])
}

const versionOf = (program) => spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.trim()

/** The path of a Node that is new enough. */
function findNode() {
  if (isSupportedNode(process.versions.node)) return process.execPath
  if (isSupportedNode(versionOf(OWN_NODE)?.slice(1) ?? "0.0")) return OWN_NODE
  const tooOld = `Curbcut needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node}.`
  if (!versionOf("micromamba")) fail(`${tooOld} Install Node.js 24 from https://nodejs.org, and try again.`)
  console.error(`${tooOld} Putting Node.js 24 in .node/ with micromamba.`)
  fs.rmSync(".node", { recursive: true, force: true })
  run("micromamba", "create", "--yes", "--quiet", "-p", path.resolve(".node"), "-c", "conda-forge", "nodejs=24")
  return OWN_NODE
}

/** npm lists what it has installed in a lock file of its own, which it writes last. */
function dependenciesAreCurrent() {
  if (!fs.existsSync("node_modules/.package-lock.json")) return false
  const packagesOf = (file) => JSON.parse(fs.readFileSync(file, "utf8")).packages
  const installed = packagesOf("node_modules/.package-lock.json")
  return Object.entries(packagesOf("package-lock.json")).every(([place, { version, optional, extraneous }]) =>
    place in installed ? installed[place].version === version : place === "" || optional || extraneous,
  )
}

const words = process.argv.slice(2)
const separator = words.indexOf("--")
const [needs, command] = [words.slice(0, separator), words.slice(separator + 1)]
if (separator < 0 || command.length === 0) fail("Usage: node scripts/launch.js [NEED...] -- COMMAND [ARGUMENT...]")

process.chdir(fileURLToPath(new URL("..", import.meta.url)))
const folders = [path.dirname(findNode()), "node_modules/.bin"].map((folder) => path.resolve(folder))
process.env.PATH = [...folders, process.env.PATH].join(path.delimiter)

// No dependency has an install script, and this package's own would build before it is asked to.
if (!dependenciesAreCurrent()) run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
if (needs.length > 0) run("node", "scripts/set-up.ts", ...needs)
run(...command)
