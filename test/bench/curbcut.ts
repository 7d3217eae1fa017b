import fs from "node:fs/promises"
import path from "node:path"
import { EXIT } from "../../schemas/exit-code.ts"
import type { Results } from "../../schemas/results.ts"
import type { Sighting } from "./parity.ts"
import type { Settings } from "./scenario.ts"
import { timeNode } from "./timed-node.ts"

export const BIN: string = path.resolve(process.env["CURBCUT_BIN"] ?? `${import.meta.dirname}/../../dist/curbcut.js`)
const PEAK_MEMORY = new URL("peak-memory.mjs", import.meta.url).href

export interface CurbcutRun {
  readonly seconds: number
  /** Of the Node process, without the browser. */
  readonly peakBytes: number
  readonly results: Results
}

/** One whole run in a folder of its own, with the default settings but for concurrency. `steps` come before `axe`. */
export async function runCurbcut(site: string, steps: ReadonlyArray<unknown>, settings: Settings): Promise<CurbcutRun> {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "curbcut-"))
  const read = (file: string): Promise<string> => fs.readFile(path.join(cwd, file), "utf8")
  const recipe = {
    version: 1,
    name: "bench",
    site,
    limits: { concurrency: settings.concurrency },
    steps: [...steps, "axe", "gate", "report"],
  }
  await fs.writeFile(path.join(cwd, "recipe.yaml"), JSON.stringify(recipe))
  const seconds = await timeNode(["--import", PEAK_MEMORY, BIN, "run", "recipe.yaml", "--out", "out"], {
    cwd,
    env: { CURBCUT_BROWSER: settings.browser, PEAK_MEMORY_FILE: path.join(cwd, "peak") },
    exits: [EXIT.passed, EXIT.gateFailed, EXIT.incomplete],
  })
  return { seconds, peakBytes: Number(await read("peak")), results: JSON.parse(await read("out/results.json")) }
}

/** What the run should have looked at and did not. `asked` are the addresses that it was given by name. */
export function shortfallsOf({ views, gaps }: Results, asked: ReadonlyArray<string> = []): Array<string> {
  const troubled = views.filter(({ status }) => status === "failed" || status === "partial")
  const visited = new Set(views.filter(({ status }) => status !== "skipped").map(({ url }) => url))
  return [
    ...troubled.map(({ url, status, reason }) => `${url} is ${status} in Curbcut's results: ${reason}`),
    ...asked.filter((url) => !visited.has(url)).map((url) => `${url} was not audited by Curbcut.`),
    ...gaps.map(({ message }) => message),
  ]
}

export function sightingsOf({ views, defects }: Results): Array<Sighting> {
  const urls = new Map(views.map(({ id, url }) => [id, url]))
  return defects.flatMap(({ rule, kind, occurrences }) =>
    occurrences.map(({ view, selector }) => ({ url: urls.get(view)!, rule, kind, path: selector.split(" >>> ") })),
  )
}
