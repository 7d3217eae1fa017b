import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs/promises"
import http from "node:http"
import type { AddressInfo } from "node:net"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import type { Results } from "../../../schemas/results.ts"
import { BIN, shortfallsOf, timeCommand } from "../curbcut.ts"
import { printFigure, ratios } from "../figures.ts"
import type { Scenario, Settings } from "../scenario.ts"

const ASK_EVERY_MS = 10

interface Round {
  readonly start: number
  readonly first: number
  readonly second: number
  readonly scan: number
  readonly faults: ReadonlyArray<string>
}

/** Each answer is new, so that no result can be reused. */
function serveForm(): http.Server {
  let edition = 0
  return http.createServer((_, response) => {
    const main = `<h1>Sign up</h1><p>Edition ${edition++}</p><input type="email"><button></button>`
    response.setHeader("content-type", "text/html")
    response.end(`<!doctype html><html lang="en"><title>Sign up</title><main>${main}</main></html>`)
  })
}

async function secondsOf(act: () => Promise<unknown>): Promise<number> {
  const started = performance.now()
  await act()
  return (performance.now() - started) / 1000
}

/** From sending the form to having the page of the result. */
async function auditThrough(address: string, site: string): Promise<void> {
  const body = new URLSearchParams({ address: site, devices: "desktop", checks: "axe" })
  const { origin } = new URL(address)
  const sent = await fetch(address, { method: "POST", body, headers: { origin }, redirect: "manual" })
  const audit = origin + sent.headers.get("location")
  while (!(await (await fetch(`${audit}/progress`)).json()).isOver) await sleep(ASK_EVERY_MS)
  await (await fetch(audit)).text()
}

async function timeRound(site: string, settings: Settings): Promise<Round> {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "dashboard-"))
  const faults: Array<string> = []
  let byScan: string | undefined
  async function check(out: string): Promise<void> {
    const file = path.join(cwd, out, "results.json")
    const results: Results = JSON.parse(await fs.readFile(file, "utf8"))
    faults.push(...shortfallsOf(results, [site]))
    const found = results.defects.map(({ id }) => id).join(", ")
    byScan ??= found
    if (found === "" || found !== byScan) faults.push(`${out} has the defects [${found}], and scan found [${byScan}].`)
    await fs.rm(file)
  }
  const scan = await timeCommand(["scan", site], cwd, settings)
  await check("curbcut-report")

  const started = performance.now()
  const env = { ...process.env, CURBCUT_BROWSER: settings.browser }
  const child = spawn(process.execPath, [BIN, "dashboard", "--json"], { cwd, env, stdio: ["ignore", "pipe", "ignore"] })
  const closed = once(child, "close")
  try {
    const [said] = await Promise.race([once(child.stdout, "data"), closed])
    const { address } = JSON.parse(String(said))
    await (await fetch(address)).text()
    const start = (performance.now() - started) / 1000
    const timeAudit = async (): Promise<number> => {
      const seconds = await secondsOf(() => auditThrough(address, site))
      await check("curbcut-report/dashboard")
      return seconds
    }
    return { start, first: await timeAudit(), second: await timeAudit(), scan, faults }
  } finally {
    child.kill("SIGINT")
    await closed
  }
}

export const dashboard: Scenario = {
  name: "dashboard",
  description: "The dashboard's start, and an audit of one page through it, beside the same by scan.",
  async run(settings) {
    const server = serveForm()
    await once(server.listen(0, "127.0.0.1"), "listening")
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
    const rounds: Array<Round> = []
    try {
      while (rounds.length < settings.rounds) rounds.push(await timeRound(site, settings))
    } finally {
      server.close().closeAllConnections()
    }
    const of = (figure: Exclude<keyof Round, "faults">): Array<number> => rounds.map((round) => round[figure])
    printFigure("Start, to its first page", of("start"), "s")
    printFigure("curbcut scan", of("scan"), "s")
    printFigure("First audit", of("first"), "s")
    printFigure("", ratios(of("first"), of("scan")), "times scan")
    printFigure("Second audit", of("second"), "s")
    printFigure("", ratios(of("second"), of("scan")), "times scan")
    return rounds.flatMap(({ faults }) => faults)
  },
}
