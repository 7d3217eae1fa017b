import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { VIEWPORT } from "./parity.ts"
import type { Settings } from "./scenario.ts"
import { timeNode } from "./timed-node.ts"

export const PA11Y = "pa11y-ci"
const VERSION = "4.1.1"
/** It brings Puppeteer, which nothing else needs, so it is no dependency of the project. */
const FOLDER = path.resolve(import.meta.dirname, "../../.cache/pa11y-ci")
const BIN = path.join(FOLDER, "node_modules/pa11y-ci/bin/pa11y-ci.js")

function install(): void {
  const parameters = ["install", "--prefix", FOLDER, "--ignore-scripts", "--no-audit", `${PA11Y}@${VERSION}`]
  spawnSync("npm", parameters, { stdio: ["ignore", "ignore", "inherit"] })
}

export interface Pa11yRun {
  readonly seconds: number
  readonly issues: number
  readonly shortfalls: ReadonlyArray<string>
}

/** One whole run with its axe runner, which has an older axe and a list of rules of its own. */
export async function runPa11y(urls: ReadonlyArray<string>, settings: Settings): Promise<Pa11yRun> {
  if (!fs.existsSync(BIN)) install()
  const cwd = fs.mkdtempSync(path.join(settings.folder, "pa11y-"))
  const defaults = {
    runners: ["axe"],
    viewport: VIEWPORT,
    concurrency: settings.concurrency,
    timeout: 120_000,
    // With a context for each page, most pages die of a protocol error at a concurrency above 1.
    useIncognitoBrowserContext: false,
    chromeLaunchConfig: { executablePath: settings.browser, headless: "shell", args: ["--no-sandbox"] },
    reporters: [["json", { fileName: "results.json" }]],
  }
  fs.writeFileSync(path.join(cwd, "config.json"), JSON.stringify({ defaults, urls }))
  const seconds = await timeNode([BIN, "--config", "config.json"], { cwd, exits: [0, 2] })
  const { results }: { results: Record<string, Array<{ code?: string }>> } = JSON.parse(
    fs.readFileSync(path.join(cwd, "results.json"), "utf8"),
  )
  // A page that it could not audit has an error, with no code, in place of its issues.
  const lost = urls.filter((url) => !results[url]?.every(({ code }) => code !== undefined))
  return {
    seconds,
    issues: Object.values(results).flat().length,
    shortfalls: lost.map((url) => `${url} was not audited by ${PA11Y}.`),
  }
}
