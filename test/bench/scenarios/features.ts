import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs/promises"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { pathToFileURL } from "node:url"
import { BIN, runCurbcut, shortfallsOf, timeCommand } from "../curbcut.ts"
import { printLine } from "../figures.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { withServer, type Server } from "../server.ts"
import { timeNode } from "../timed-node.ts"

const FORMATS = ["html", "markdown", "sarif", "junit", "csv"]

/** Kills a crawl half-way, and times the rest. */
async function timeResume(server: Server, recipe: string, count: number, settings: Settings): Promise<number> {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "resume-"))
  await server.forget()
  const env = { ...process.env, CURBCUT_BROWSER: settings.browser }
  const child = spawn(process.execPath, [BIN, "run", recipe], { cwd, env, stdio: "ignore" })
  while (child.exitCode === null && (await server.loads()).length < count / 2) await sleep(20)
  child.kill("SIGKILL")
  await once(child, "close")
  return timeCommand(["resume"], cwd, settings)
}

/** A script that runs a recipe through the library, from its start to its end. */
function timeLibrary(recipe: object, cwd: string, { browser }: Settings): Promise<number> {
  const library = pathToFileURL(path.join(path.dirname(BIN), "library.js")).href
  const script = `import { run } from ${JSON.stringify(library)}; await run(${JSON.stringify(recipe)}, { noCache: true })`
  return timeNode(["--input-type=module", "--eval", script], { cwd, env: { CURBCUT_BROWSER: browser } })
}

/** The seconds that each feature takes on a site of so many pages. */
async function timeAll(server: Server, count: number, settings: Settings, faults: Array<string>) {
  const site = `${server.origin}/catalogue/${count}/0.html`
  const crawl = { crawl: { maxPages: count } }
  const recipes = {
    crawl: [crawl],
    sitemap: [{ sitemap: { urls: [`/catalogue/${count}/sitemap.xml`], maxPages: count } }],
    login: [{ auth: { url: site, do: [{ click: ".note" }], signedIn: "h1" } }, crawl],
    "two devices": [crawl, { device: ["desktop", "iphone"] }],
    ...Object.fromEntries(
      ["explore", "keyboard", "visual", "content", "screen-reader"].map((step) => [step, [crawl, step]]),
    ),
  }
  const seconds = new Map<string, number>()
  let cwd = ""
  for (const [label, steps] of Object.entries(recipes)) {
    const run = await runCurbcut(site, steps, settings)
    faults.push(...shortfallsOf(run.results))
    seconds.set(label, run.seconds)
    cwd ||= run.cwd
  }
  const time = async (label: string, ...parameters: Array<string>): Promise<unknown> =>
    seconds.set(label, await timeCommand(parameters, cwd, settings))
  const page = `${server.origin}/catalogue/${count * 100}/long.html`
  await time(
    "baseline",
    "scan",
    site,
    "--max-pages",
    String(count),
    "--no-cache",
    "--baseline",
    "known.json",
    "--update-baseline",
  )
  await time("compare", "compare", "out/results.json", "latest")
  for (const format of FORMATS) await time(`report, ${format}`, "report", "--report", format)
  await time("scan, one page", "scan", page, "--no-cache")
  seconds.set("library, one page", await timeLibrary({ version: 1, site: page, steps: ["axe"] }, cwd, settings))
  await time("read, one page", "read", page)
  return seconds.set("resume, from half-way", await timeResume(server, path.join(cwd, "recipe.yaml"), count, settings))
}

export const features: Scenario = {
  name: "features",
  description: "Each feature from a cold start, on a generated site and on one ten times its size. One round.",
  run: (settings) =>
    withServer(async (server) => {
      const count = settings.pages ?? 80
      const faults: Array<string> = []
      const small = await timeAll(server, Math.ceil(count / 10), settings, faults)
      const large = await timeAll(server, count, settings, faults)
      for (const [label, seconds] of small) {
        const more = large.get(label)!
        printLine(label, `${seconds.toFixed(2)} s, and ${more.toFixed(2)} s: ${(more / seconds).toFixed(1)} times`)
      }
      return faults
    }),
}
