import { mkdtemp, rm, writeFile } from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { build } from "rolldown"
import type { Plugin } from "../schemas/step.ts"
import { embed } from "./embed.ts"
import { filesFromAxe, filesFromBuiltIns, filesFromPlaywright } from "./generated/files.ts"

/** Node cannot load the built-ins as they are, because of their build-time imports. */
async function loadBuiltIns(): Promise<Plugin> {
  const dir = await mkdtemp(path.join(os.tmpdir(), "curbcut-generate-"))
  try {
    await build({
      input: "entry/built-ins.ts",
      platform: "node",
      external: ["playwright"],
      plugins: [embed],
      output: { dir, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
    })
    const module: { builtIns: Plugin } = await import(pathToFileURL(path.join(dir, "built-ins.mjs")).href)
    return module.builtIns
  } finally {
    await rm(dir, { recursive: true })
  }
}

async function write(files: Readonly<Record<string, string>>): Promise<void> {
  for (const [file, text] of Object.entries(files)) await writeFile(file, text)
}

// The axe step's options come from the catalogue of rules, so that is written first.
await write({ ...filesFromAxe(), ...filesFromPlaywright() })
await write(filesFromBuiltIns(await loadBuiltIns()))
