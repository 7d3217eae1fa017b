// `npm run demo`: audits a copy of the demo shop, and succeeds only if that finds the shop's flaws and no others.
import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import type { Results } from "../schemas/results.ts"

const FOLDER = "curbcut-demo"
const OUT = path.resolve(FOLDER, "curbcut-report")
const RESULTS = path.join(OUT, "results.json")

const readJson = (file: string): unknown => JSON.parse(fs.readFileSync(file, "utf8"))

function fail(message: string): never {
  console.error(`\n${message}`)
  process.exit(1)
}

function curbcut(words: ReadonlyArray<string>, stdout: "inherit" | "ignore"): number | null {
  return spawnSync(process.execPath, ["dist/curbcut.js", ...words], { stdio: ["ignore", stdout, "inherit"] }).status
}

if (curbcut(["demo", FOLDER, ...process.argv.slice(2)], "ignore") !== 0) fail("The demo could not be copied.")
// An earlier run's results must not stand in for this one's.
fs.rmSync(RESULTS, { force: true })
const exit = curbcut(["run", path.join(FOLDER, "curbcut.yaml"), "--out", OUT], "inherit")
if (!fs.existsSync(RESULTS)) fail("The demo's run ended with no results.")

const expected = readJson("recipes/demo/expected.json") as { exit: number; rules: Array<string> }
const violations = (readJson(RESULTS) as Results).defects.filter(({ kind }) => kind === "violation")
const [found, planted] = [new Set(violations.map(({ rule }) => rule)), new Set(expected.rules)]
const surprises = [
  ...(exit === expected.exit ? [] : [`The run exited with ${exit}, not ${expected.exit}.`]),
  ...[...planted.difference(found)].map((rule) => `It found no violation of ${rule}.`),
  ...[...found.difference(planted)].map((rule) => `It found an unexpected violation of ${rule}.`),
]
if (surprises.length > 0) {
  const advice = `If ${FOLDER}/ is edited or from an older version, "npm run demo -- --reset" replaces it.`
  fail(["The demo did not behave as it should.", ...surprises, advice].join("\n"))
}

console.log(`\nThe shop is flawed on purpose, and the run found what it should. Open the report:`)
console.log(`  ${path.join(OUT, "report.html")}`)
