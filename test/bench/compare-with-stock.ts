import fs from "node:fs/promises"
import http from "node:http"
import os from "node:os"
import path from "node:path"
import { once } from "node:events"
import type { AddressInfo } from "node:net"
import { parseArgs } from "node:util"
import * as Effect from "effect/Effect"
import send from "send"
import { parse } from "yaml"
import { findBrowser } from "../../engine/browser/find.ts"
import { awkwardPages } from "./awkward-pages.ts"
import { compareWithStock, type Comparison } from "./differential.ts"
import { compareInPlace } from "./in-place/compare.ts"
import { atEvenSteps } from "./manuals.ts"

const USAGE = `Usage: npm run differential -- [FOLDER | ADDRESS | RECIPE] [--pages N] [--seed N]

Compares Curbcut's axe findings with those of stock axe, by rule and element: on a folder's HTML files, on a crawl from
an address, in every view of a recipe that has only access, source and variant steps, or, with none, on
 generated pages with awkward CSS. Exits with 1 on any difference.`

const options = {
  pages: { type: "string", default: "100" },
  seed: { type: "string", default: "1" },
  help: { type: "boolean" },
} as const
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const [target] = positionals
const count = Number(values.pages)
const folder = await fs.mkdtemp(path.join(os.tmpdir(), "curbcut-differential-"))
const browser = (await Effect.runPromise(findBrowser())).path
const settings = { rounds: 1, pages: count, browser, concurrency: os.availableParallelism(), folder }

async function compareFolder(root: string): Promise<Comparison> {
  const server = http.createServer((request, response) =>
    send(request, request.url?.split("?")[0] ?? "/", { root }).pipe(response),
  )
  await once(server.listen(0, "127.0.0.1").unref(), "listening")
  const files = (await fs.readdir(root, { recursive: true })).filter((file) => /\.x?html?$/.test(file)).sort()
  const pages = atEvenSteps(files, count).map((file) => `/${encodeURI(file)}`)
  return compareWithStock(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, [{ pages }], settings)
}

async function compare(): Promise<Comparison> {
  if (target?.endsWith(".yaml")) {
    const { site, steps } = parse(await fs.readFile(target, "utf8"))
    return compareInPlace(URL.canParse(site) ? site : path.resolve(path.dirname(target), site), steps, settings)
  }
  if (target !== undefined) {
    return /^https?:/.test(target)
      ? compareWithStock(target, [{ crawl: { maxPages: count } }], settings)
      : compareFolder(target)
  }
  const root = await fs.mkdtemp(path.join(folder, "pages-"))
  for (const [index, page] of (await awkwardPages(count, Number(values.seed))).entries())
    await fs.writeFile(path.join(root, `${index}.html`), page)
  return compareFolder(root)
}

if (values.help) console.log(USAGE)
else {
  const { pages, findings, differences } = await compare()
  for (const difference of differences) console.log(difference)
  console.log(`${pages} pages, ${findings} findings of stock axe, ${differences.length} differences`)
  process.exitCode = differences.length > 0 || pages === 0 ? 1 : 0
}
await fs.rm(folder, { recursive: true, force: true })
