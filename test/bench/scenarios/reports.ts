import { execFile } from "node:child_process"
import path from "node:path"
import { promisify } from "node:util"
import { build } from "rolldown"
import { embed } from "../../../scripts/embed.ts"
import { printFigure, printLine, ratios } from "../figures.ts"
import type { Measured } from "../reports.ts"
import type { Scenario } from "../scenario.ts"

const SMALL = 10_000
const LARGE = 100_000

const totalOf = ({ seconds }: Measured): number => Object.values(seconds).reduce((sum, each) => sum + each)

export const reports: Scenario = {
  name: "reports",
  description: "10,000 and 100,000 occurrences, grouped, matched and written to every format.",
  async run({ rounds, folder }) {
    // The reporters embed their templates and scripts at build time.
    const input = path.resolve(import.meta.dirname, "../reports.ts")
    const output = { dir: folder, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" }
    await build({ input, platform: "node", plugins: [embed], output })
    async function measure(size: number): Promise<Measured> {
      const { stdout } = await promisify(execFile)(process.execPath, [
        path.join(folder, "reports.mjs"),
        `${size}`,
        folder,
      ])
      return JSON.parse(stdout) as Measured
    }

    const [small, large]: [Array<Measured>, Array<Measured>] = [[], []]
    for (let round = 0; round < rounds; round++) {
      small.push(await measure(SMALL))
      large.push(await measure(LARGE))
    }
    printFigure("10,000 in all", small.map(totalOf), "s")
    printFigure("100,000 in all", large.map(totalOf), "s")
    printFigure("", ratios(large.map(totalOf), small.map(totalOf)), "times as long, for 10 times as many")
    printLine("Of the 100,000", "")
    for (const phase of Object.keys(large[0]!.seconds)) {
      printFigure(
        `  ${phase}`,
        large.map(({ seconds }) => seconds[phase]!),
        "s",
      )
    }
    return [...new Set([...small, ...large].flatMap(({ faults }) => faults))]
  },
}
