import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../../errors.ts"
import { shortPath } from "../../paths.ts"
import { defineCommand } from "../command.ts"
import { packaged, withFiles } from "../files.ts"
import { argument, json, toggle } from "../flags.ts"
import { print, printJson, shellWord } from "../terminal.ts"

const PARTS = ["curbcut.yaml", "README.md", "shop"]

/** Tells a demo from a project that happens to have files of the same names. */
const MARK = ".curbcut-demo"

function stateOf(folder: string): "empty" | "demo" | "other" {
  if (!fs.existsSync(folder)) return "empty"
  const names = fs.readdirSync(folder)
  if (names.includes(MARK)) return "demo"
  return names.length === 0 ? "empty" : "other"
}

function copyDemo(folder: string, reset: boolean): void {
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(path.join(folder, MARK), `"curbcut demo --reset" may replace ${PARTS.join(", ")} in this folder.\n`)
  for (const part of PARTS) {
    const copy = path.join(folder, part)
    if (reset) fs.rmSync(copy, { recursive: true, force: true })
    fs.cpSync(packaged(`recipes/demo/${part}`), copy, { recursive: true, force: false })
  }
}

export const demo = defineCommand({
  name: "demo",
  description: "Copy out a small shop with deliberate flaws, and its recipe",
  inputs: {
    folder: argument("folder", "A new or empty folder, or an earlier demo", "curbcut-demo"),
    reset: toggle("reset", "Discard edits to the shop, its recipe and its README"),
    json,
  },
  examples: {
    "curbcut demo && cd curbcut-demo && curbcut run": "Try Curbcut on the shop",
    "curbcut demo --reset": "Bring back the flaws that you mended",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const folder = path.resolve(inputs.folder)
    const state = yield* withFiles(`read the folder ${folder}`, () => stateOf(folder))
    if (state === "other") {
      return yield* new CurbcutError({
        message: `${folder} holds files and is not a demo, so nothing was changed. Name a new or empty folder.`,
      })
    }
    yield* withFiles(`copy the demo to ${folder}`, () => copyDemo(folder, inputs.reset))
    const kept = state === "demo" && !inputs.reset
    if (inputs.json) return yield* printJson({ folder, recipe: path.join(folder, "curbcut.yaml"), kept })
    const isHere = folder === process.cwd()
    const shown = isHere ? "this folder" : shortPath(folder)
    yield* print(
      kept
        ? `The demo is already in ${shown}, and your edits are kept. --reset discards them.`
        : `Copied the demo shop and its recipe to ${shown}.`,
    )
    yield* print(isHere ? "Next:\n  curbcut run" : `Next:\n  cd ${shellWord(shown)}\n  curbcut run`)
  }),
})
