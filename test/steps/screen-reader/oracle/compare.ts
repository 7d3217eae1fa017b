// Compares transcripts with Chromium's accessibility tree, and prints each kind of difference with examples.
import fs from "node:fs"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { parseArgs } from "node:util"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { findBrowser } from "../../../../engine/browser/find.ts"
import { atEvenSteps } from "../../../bench/manuals.ts"
import { differencesIn } from "./differences.ts"
import { trackClicks } from "./script.ts"

const USAGE = "Usage: node test/steps/screen-reader/oracle/compare.ts [--pages N] [--session FILE] FOLDER|FILE|URL..."
const EXAMPLES = 4

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { pages: { type: "string", default: "30" }, session: { type: "string" } },
})
if (positionals.length === 0 || !(Number(values.pages) > 0)) {
  console.error(USAGE)
  process.exit(1)
}

function addressesOf(target) {
  if (/^https?:/.test(target)) return [target]
  if (!fs.statSync(target).isDirectory()) return [pathToFileURL(target).href]
  const files = fs.readdirSync(target, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"))
  return atEvenSteps(files.sort(), Number(values.pages)).map((file) => pathToFileURL(path.join(target, file)).href)
}

const addresses = positionals.flatMap(addressesOf)
const browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
const page = await browser.newPage({ storageState: values.session })
await trackClicks(page)
const all = []
let total = 0
for (const address of addresses) {
  await page.goto(address)
  // A page that polls is never idle.
  await page.waitForLoadState("networkidle", { timeout: 3000 }).catch(() => {})
  const { compared, differences } = await differencesIn(page)
  total += compared
  for (const difference of differences) all.push({ ...difference, address })
}
await browser.close()

console.log(`${addresses.length} pages, ${total} words and roles, ${all.length} differences`)
for (const [kind, group] of Map.groupBy(all, ({ change, role }) => `${change} ${role}`)) {
  console.log(`\n${kind}: ${group.length}`)
  const distinct = [...Map.groupBy(group, ({ name }) => name).values()].sort((a, b) => b.length - a.length)
  for (const { length, 0: first } of distinct.slice(0, EXAMPLES))
    console.log(`  ${length} × ${JSON.stringify(first.name.slice(0, 70))} in ${first.address}`)
}
