import fs from "node:fs/promises"
import path from "node:path"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { BIN } from "../curbcut.ts"
import { median, printFigure, printLine } from "../figures.ts"
import type { Scenario } from "../scenario.ts"

/** For the second scan, in seconds. */
const TARGET = 0.5
const SCANS = 6

const PAGE = `<!doctype html><html lang="en"><title>Sign up</title><link rel="stylesheet" href="page.css">
<header><nav aria-label="Site"><a href="/">Home</a> <a href="/help">Help</a></nav></header>
<main><h1>Sign up</h1><p>We write once a month.</p>
<form><label>Email <input type="email"></label><button class="send"></button></form></main></html>`

/** Each scan follows a change of the stylesheet, and must see it. */
const styleOf = (isPale: boolean): string => `p { color: ${isPale ? "#bbb" : "#111"} } .send { padding: 20px }`

interface Scanned {
  readonly status: string
  readonly defects: { readonly items: ReadonlyArray<{ readonly rule: string }> }
}

async function timed<A>(act: () => Promise<A>): Promise<[seconds: number, result: A]> {
  const start = performance.now()
  const result = await act()
  return [(performance.now() - start) / 1000, result]
}

/** One server from start to end. The scans follow each other with no pause. */
async function converse(
  cwd: string,
  browser: string,
  faults: Set<string>,
): Promise<{ start: number; scans: Array<number> }> {
  await fs.mkdir(cwd)
  await fs.writeFile(path.join(cwd, "index.html"), PAGE)
  const env = { CURBCUT_BROWSER: browser }
  const client = new Client({ name: "bench", version: "1" })
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env })
  const [start] = await timed(() => client.connect(transport))
  try {
    const scans: Array<number> = []
    while (scans.length < SCANS) {
      const isPale = scans.length % 2 === 0
      await fs.writeFile(path.join(cwd, "page.css"), styleOf(isPale))
      const [seconds, answer] = await timed(() =>
        client.callTool({ name: "scan", arguments: { target: "index.html" } }),
      )
      const { status, defects } = answer.structuredContent as unknown as Scanned
      if (status !== "complete") faults.add(`A scan ended as ${status}.`)
      else if (defects.items.some(({ rule }) => rule === "color-contrast") !== isPale)
        faults.add("A scan did not see the stylesheet as it was.")
      scans.push(seconds)
    }
    return { start, scans }
  } finally {
    await client.close()
  }
}

export const mcp: Scenario = {
  name: "mcp",
  description: "An assistant's scans of one small page, through the SDK's client.",
  async run({ rounds, folder, browser }) {
    const faults = new Set<string>()
    const servers = []
    while (servers.length < rounds)
      servers.push(await converse(path.join(folder, String(servers.length)), browser, faults))

    const seconds = servers.flatMap(({ scans }) => scans.slice(1, 2))
    printFigure(
      "Start and handshake",
      servers.map(({ start }) => start),
      "s",
    )
    printFigure(
      "First scan",
      servers.flatMap(({ scans }) => scans.slice(0, 1)),
      "s",
    )
    printFigure("Second scan", seconds, "s")
    printLine("", `${median(seconds) < TARGET ? "within" : "over"} the target of ${TARGET} s`)
    printFigure(
      "Later scans",
      servers.flatMap(({ scans }) => scans.slice(2)),
      "s",
    )
    return [...faults]
  },
}
