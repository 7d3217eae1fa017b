import fs from "node:fs/promises"
import path from "node:path"
import { parse } from "yaml"
import { runCurbcut, shortfallsOf, type CurbcutRun } from "../curbcut.ts"
import { printFigure, ratios } from "../figures.ts"
import type { Scenario } from "../scenario.ts"

const DEMO = path.resolve(import.meta.dirname, "../../../recipes/demo")

const perView = ({ seconds, results }: CurbcutRun): number => (1000 * seconds) / results.coverage.audited

export const shop: Scenario = {
  name: "shop",
  description: "The demo shop, signed in and on two devices: as loaded, with the recipe's states, and explored.",
  async run(settings) {
    const { steps }: { steps: Array<string | object> } = parse(
      await fs.readFile(path.join(DEMO, "curbcut.yaml"), "utf8"),
    )
    const named = (...names: Array<string>): Array<unknown> =>
      steps.filter((step) => names.includes(typeof step === "string" ? step : Object.keys(step).join()))
    const loaded = named("auth", "crawl", "device")
    const recipes = {
      "As loaded": loaded,
      "With states": [...loaded, ...named("state")],
      Explored: [...loaded, "explore"],
    }

    const runs = new Map(Object.keys(recipes).map((label): [string, Array<CurbcutRun>] => [label, []]))
    for (let round = 0; round < settings.rounds; round++) {
      for (const [label, before] of Object.entries(recipes))
        runs.get(label)!.push(await runCurbcut(path.join(DEMO, "shop"), before, settings))
    }
    const [plain = []] = runs.values()
    const secondsOf = (rounds: ReadonlyArray<CurbcutRun>): Array<number> => rounds.map(({ seconds }) => seconds)
    for (const [label, rounds] of runs) {
      printFigure(label, rounds.map(perView), `ms a view, for ${rounds[0]!.results.coverage.audited} views`, 0)
      if (rounds !== plain)
        printFigure("  The whole run takes", ratios(secondsOf(rounds), secondsOf(plain)), "times as long")
    }
    return [...new Set([...runs.values()].flat().flatMap(({ results }) => shortfallsOf(results)))]
  },
}
