import fs from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import { parseArgs } from "node:util"
import * as Effect from "effect/Effect"
import { findBrowser } from "../../engine/browser/find.ts"
import { defaultConcurrency } from "../../engine/recipe/concurrency.ts"
import type { Scenario } from "./scenario.ts"
import { crawl } from "./scenarios/crawl.ts"
import { dashboard } from "./scenarios/dashboard.ts"
import { features } from "./scenarios/features.ts"
import { pa11y } from "./scenarios/pa11y.ts"
import { scale } from "./scenarios/scale.ts"
import { unseen } from "./scenarios/unseen.ts"
import { guard } from "./scenarios/guard.ts"
import { mcp } from "./scenarios/mcp.ts"
import { mixed } from "./scenarios/mixed.ts"
import { persona } from "./scenarios/persona.ts"
import { reader } from "./scenarios/reader.ts"
import { reports } from "./scenarios/reports.ts"
import { shop } from "./scenarios/shop.ts"
import { small } from "./scenarios/small.ts"
import { start } from "./scenarios/start.ts"
import { store } from "./scenarios/store.ts"
import { workers } from "./scenarios/workers.ts"

const SCENARIOS: ReadonlyArray<Scenario> = [
  small,
  mixed,
  unseen,
  pa11y,
  features,
  scale,
  crawl,
  shop,
  start,
  dashboard,
  reports,
  guard,
  reader,
  persona,
  workers,
  store,
  mcp,
]

const USAGE = `Usage: npm run bench -- [options]

  --only NAME   Run this scenario alone. May be given more than once.
  --rounds N    Repeat each measurement, interleaved, and print the median and the spread. 3 by default.
  --pages N     Audit this many pages in each scenario.

${SCENARIOS.map(({ name, description }) => `  ${name.padEnd(14)}${description}`).join("\n")}

Exits with 1 if a page was not audited, or if the two sides' findings differ.`

function countOf(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} is "${text}". Give a whole number, 1 or more.`)
  return Number(text)
}

function scenarioOf(name: string): Scenario {
  const scenario = SCENARIOS.find((each) => each.name === name)
  if (scenario) return scenario
  throw new Error(`There is no scenario "${name}". Choose from ${SCENARIOS.map((each) => each.name).join(", ")}.`)
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      only: { type: "string", multiple: true },
      rounds: { type: "string", default: "3" },
      pages: { type: "string" },
      help: { type: "boolean" },
    },
  })
  if (values.help) return console.log(USAGE)
  const scenarios = values.only?.map(scenarioOf) ?? SCENARIOS
  const rounds = countOf("rounds", values.rounds)
  const pages = values.pages === undefined ? undefined : countOf("pages", values.pages)
  const browser = (await Effect.runPromise(findBrowser())).path
  const concurrency = defaultConcurrency()
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0]?.model}), Node ${process.version}, ${browser}`)

  for (const scenario of scenarios) {
    console.log(`\n${scenario.name}: ${scenario.description}`)
    const folder = await fs.mkdtemp(path.join(os.tmpdir(), "curbcut-bench-"))
    try {
      const faults = await scenario.run({ rounds, pages, browser, concurrency, folder })
      for (const fault of faults) console.error(`  FAULT ${fault}`)
      if (faults.length > 0) process.exitCode = 1
    } finally {
      await fs.rm(folder, { recursive: true, force: true })
    }
  }
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
