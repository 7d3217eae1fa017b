// Writes the library's type declarations beside a build.
import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import resultsSchema from "../schemas/results.v1.json" with { type: "json" }
import { plainTypes } from "./plain-types.ts"

const outDir = path.join(process.argv[2] ?? "dist", "types")
const ENTRIES = ["entry/library/index.ts", "entry/library/effect.ts"]
const IMPORT = /(?<=(?:from |import\()")\.[^"]+\.ts(?=")/g

const declarationOf = (source: string): string => path.join(outDir, source.replace(/\.ts$/, ".d.ts"))

function reach(source: string, reached: Set<string>): void {
  if (reached.has(declarationOf(source))) return
  reached.add(declarationOf(source))
  for (const specifier of fs.readFileSync(declarationOf(source), "utf8").match(IMPORT) ?? [])
    reach(path.join(path.dirname(source), specifier), reached)
}

const compiler = ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.declare.json", "--outDir", outDir]
execFileSync(process.execPath, compiler, { stdio: ["ignore", process.stderr, process.stderr] })

const { definitions, ...Results } = resultsSchema
fs.writeFileSync(declarationOf("schemas/results.ts"), plainTypes({ Results, ...definitions }))
fs.writeFileSync(declarationOf("schemas/explanation.ts"), 'export type { Patch, Trial } from "./results.ts"\n')

// The compiler declares all that the library's code imports, which is more than its types mention.
const needed = new Set<string>()
for (const entry of ENTRIES) reach(entry, needed)
for (const file of fs.globSync("**/*.d.ts", { cwd: outDir }).map((name) => path.join(outDir, name)))
  if (!needed.has(file)) fs.rmSync(file)
