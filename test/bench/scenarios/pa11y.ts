import { runCurbcut, shortfallsOf, sightingsOf } from "../curbcut.ts"
import { printFigure, printLine, ratios } from "../figures.ts"
import { sample } from "../manuals.ts"
import { PA11Y, runPa11y } from "../pa11y.ts"
import type { Scenario } from "../scenario.ts"
import { withServer } from "../server.ts"

export const pa11y: Scenario = {
  name: "pa11y",
  description: `Pages of the PostgreSQL manual, beside ${PA11Y}.`,
  run: (settings) =>
    withServer(async ({ origin }) => {
      const urls = sample(["postgresql-doc-15"], settings.pages ?? 60).map((path) => origin + path)
      await runPa11y(urls.slice(0, 1), settings)
      const rounds = []
      while (rounds.length < settings.rounds) {
        const ours = await runCurbcut(origin, [{ pages: urls }], settings)
        rounds.push({ ours, theirs: await runPa11y(urls, settings) })
      }
      const ourSeconds = rounds.map(({ ours }) => ours.seconds)
      const theirSeconds = rounds.map(({ theirs }) => theirs.seconds)
      const { ours, theirs } = rounds[0]!
      printFigure("Curbcut", ourSeconds, "s")
      printFigure(PA11Y, theirSeconds, "s")
      printFigure("Curbcut is", ratios(theirSeconds, ourSeconds), "times as fast")
      printLine("Findings", `${sightingsOf(ours.results).length}, and ${theirs.issues} by ${PA11Y}'s own rules`)
      return [
        ...new Set(rounds.flatMap((each) => [...shortfallsOf(each.ours.results, urls), ...each.theirs.shortfalls])),
      ]
    }),
}
