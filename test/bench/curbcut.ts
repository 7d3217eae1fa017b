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
  /** Its working folder. */
  readonly cwd: string
}

export const timeCommand = (parameters: ReadonlyArray<string>, cwd: string, settings: Settings): Promise<number> =>
  timeNode(["--import", PEAK_MEMORY, BIN, ...parameters], {
    cwd,
    env: { CURBCUT_BROWSER: settings.browser, PEAK_MEMORY_FILE: path.join(cwd, "peak") },
    exits: [EXIT.passed, EXIT.gateFailed, EXIT.incomplete],
  })

/** Runs the recipe of a working folder, with whatever earlier runs have left there. */
export async function runAgain({ cwd }: Pick<CurbcutRun, "cwd">, settings: Settings): Promise<CurbcutRun> {
  const read = (file: string): Promise<string> => fs.readFile(path.join(cwd, file), "utf8")
  const seconds = await timeCommand(["run", "recipe.yaml", "--out", "out"], cwd, settings)
  return { seconds, cwd, peakBytes: Number(await read("peak")), results: JSON.parse(await read("out/results.json")) }
}

/** One whole run in a folder of its own. */
export async function runRecipe(recipe: object, settings: Settings): Promise<CurbcutRun> {
  const cwd = await fs.mkdtemp(path.join(settings.folder, "curbcut-"))
  await fs.writeFile(path.join(cwd, "recipe.yaml"), JSON.stringify({ version: 1, name: "bench", ...recipe }))
  return runAgain({ cwd }, settings)
}

/** With the default settings but for concurrency. `steps` come before `axe`. */
export const runCurbcut = (site: string, steps: ReadonlyArray<unknown>, settings: Settings): Promise<CurbcutRun> =>
  runRecipe(
    { site, limits: { concurrency: settings.concurrency }, steps: [...steps, "axe", "gate", "report"] },
    settings,
  )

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
