import path from "node:path"
import { BIN } from "../curbcut.ts"
import { printFigure, ratios } from "../figures.ts"
import type { Scenario } from "../scenario.ts"
import { timeNode } from "../timed-node.ts"

const RECIPE = path.resolve(import.meta.dirname, "../../../recipes/demo/curbcut.yaml")
/** One start is too short to time alone. */
const STARTS_A_ROUND = 5

export const start: Scenario = {
  name: "start",
  description: "Commands that need no browser, beside an empty Node.",
  async run({ rounds, folder }) {
    const time = (...parameters: Array<string>): Promise<number> => timeNode(parameters, { cwd: folder })
    const timeEach = async (): Promise<Record<"empty" | "--help" | "validate", number>> => ({
      empty: await time("--eval", ""),
      "--help": await time(BIN, "--help"),
      validate: await time(BIN, "validate", RECIPE),
    })
    // The first start fills the disk's cache and Node's compile cache.
    await timeEach()
    const starts = []
    while (starts.length < rounds * STARTS_A_ROUND) starts.push(await timeEach())

    const empty = starts.map((each) => each.empty)
    printFigure("Empty Node", empty, "s", 3)
    for (const command of ["--help", "validate"] as const) {
      const seconds = starts.map((each) => each[command])
      printFigure(`curbcut ${command}`, seconds, "s", 3)
      printFigure("", ratios(seconds, empty), "times an empty Node")
    }
    return []
  },
}
