import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs/promises"
import http from "node:http"
import type { AddressInfo } from "node:net"
import path from "node:path"
import { startPostgres } from "../../postgres.ts"
import { BIN, shortfallsOf } from "../curbcut.ts"
import { printFigure, ratios } from "../figures.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { timeNode } from "../timed-node.ts"

// All workers share this machine's cores, so only a site that makes them wait can show what more of them gain.

const LATENCY_MS = 2000
const PAGES_AT_ONCE = 2
const FLEETS = [1, 2, 4]

const PAGE =
  '<!doctype html><html lang="en"><title>Slow</title><link rel="icon" href="data:,"><main><h1>Slow</h1></main>'

async function startWorker(store: string, { browser, folder }: Settings): Promise<() => Promise<unknown>> {
  const worker = spawn(process.execPath, [BIN, "worker", "--store", store], {
    cwd: folder,
    env: { ...process.env, CURBCUT_BROWSER: browser },
    stdio: ["ignore", "ignore", "pipe"],
  })
  const closed = once(worker, "close")
  // Its first line says that it is ready.
  await Promise.race([once(worker.stderr, "data"), closed])
  worker.stderr.resume()
  return () => (worker.kill(), closed)
}

/** From the first request for a page to the end of `run --no-work`. A browser's start would outweigh so few pages. */
async function timeFleet(
  size: number,
  site: http.Server,
  store: string,
  urls: ReadonlyArray<string>,
  settings: Settings,
) {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "submitter-"))
  const recipe = { version: 1, site: urls[0], limits: { concurrency: PAGES_AT_ONCE }, steps: [{ pages: urls }, "axe"] }
  await fs.writeFile(path.join(cwd, "curbcut.yaml"), JSON.stringify(recipe))
  const stops = await Promise.all(Array.from({ length: size }, () => startWorker(store, settings)))
  try {
    let firstRequest = NaN
    site.once("request", () => (firstRequest = performance.now()))
    await timeNode([BIN, "run", "--store", store, "--no-work", "--out", "out"], {
      cwd,
      exits: [0, 2, 3],
    })
    const seconds = (performance.now() - firstRequest) / 1000
    const results = JSON.parse(await fs.readFile(path.join(cwd, "out/results.json"), "utf8"))
    return { size, seconds, faults: shortfallsOf(results, urls) }
  } finally {
    await Promise.all(stops.map((stop) => stop()))
  }
}

export const workers: Scenario = {
  name: "workers",
  description: `One, two and four workers, ${PAGES_AT_ONCE} pages at once each, on a site that answers in ${LATENCY_MS} ms.`,
  async run(settings) {
    const site = http.createServer((_, response) => {
      setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end(PAGE), LATENCY_MS)
    })
    await once(site.listen(0, "127.0.0.1"), "listening")
    const { port } = site.address() as AddressInfo
    const urls = Array.from({ length: settings.pages ?? 16 }, (_, index) => `http://127.0.0.1:${port}/page-${index}`)
    const postgres = await startPostgres([])
    try {
      const runs: Array<Awaited<ReturnType<typeof timeFleet>>> = []
      for (let round = 0; round < settings.rounds; round++)
        for (const size of FLEETS) runs.push(await timeFleet(size, site, await postgres.database(), urls, settings))

      const secondsOf = (size: number): Array<number> =>
        runs.filter((run) => run.size === size).map((run) => run.seconds)
      for (const size of FLEETS) {
        printFigure(size === 1 ? "1 worker" : `${size} workers`, secondsOf(size), `s for ${urls.length} pages`, 1)
        if (size > 1) printFigure("  against one", ratios(secondsOf(1), secondsOf(size)), "times as fast")
      }
      return [...new Set(runs.flatMap(({ faults }) => faults))]
    } finally {
      site.close().closeAllConnections()
      await postgres.stop()
    }
  },
}
