#!/usr/bin/env node
// An old Node must get as far as the version check, so this file imports nothing that such a Node lacks.
import module from "node:module"
import path from "node:path"
import { FOR_LIBRARY } from "./for-library.ts"
import { isSupportedNode, OLDEST_NODE } from "./node-version.js"

/** Node's own choice is the temporary folder, where Curbcut leaves nothing. */
function enableCompileCache(): void {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"))
  if (caches) module.enableCompileCache(path.join(caches, "curbcut"))
}

function hideSqliteWarning(): void {
  const printers = process.listeners("warning")
  process.removeAllListeners("warning").on("warning", (warning) => {
    if (warning.name === "ExperimentalWarning" && warning.message.startsWith("SQLite")) return
    for (const print of printers) print(warning)
  })
}

if (isSupportedNode(process.versions.node)) {
  enableCompileCache()
  hideSqliteWarning()
  void (process.send && process.argv[2] === FOR_LIBRARY ? import("./called.ts") : import("./main.ts"))
} else {
  console.error(
    `Curbcut needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node} (${process.execPath}).\n` +
      "Install a current release from https://nodejs.org, and run the command again.",
  )
  process.exitCode = 1
}
