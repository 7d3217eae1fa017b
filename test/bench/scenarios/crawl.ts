import { runCurbcut, shortfallsOf, type CurbcutRun } from "../curbcut.ts"
import { printFigure, ratios } from "../figures.ts"
import { pagesOf } from "../manuals.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { withServer } from "../server.ts"

const MANUAL = "postgresql-doc-15"
const PARTS = 5

interface Round extends CurbcutRun {
  /** When the server was first asked for each page. */
  readonly loads: ReadonlyArray<number>
}

function runRound(maxPages: number, settings: Settings): Promise<Round> {
  return withServer(async (server) => {
    const run = await runCurbcut(`${server.origin}/${MANUAL}/index.html`, [{ crawl: { maxPages } }], settings)
    return { ...run, loads: await server.loads() }
  })
}

/** The mean milliseconds from one page's load to the next, in one part of the run. */
function paceOf({ loads }: Round, part: number): number {
  const edge = (index: number): number => Math.round((index * (loads.length - 1)) / PARTS)
  return (loads[edge(part + 1)]! - loads[edge(part)]!) / (edge(part + 1) - edge(part))
}

export const crawl: Scenario = {
  name: "crawl",
  description: "The whole PostgreSQL manual, found by its links.",
  async run(settings) {
    const wanted = Math.min(pagesOf(MANUAL).length, settings.pages ?? Infinity)
    const rounds: Array<Round> = []
    while (rounds.length < settings.rounds) rounds.push(await runRound(wanted, settings))

    const audited = rounds.map(({ results }) => results.coverage.audited)
    const seconds = rounds.map((round) => round.seconds)
    const megabytes = rounds.map(({ peakBytes }) => peakBytes / 1e6)
    const paces = (part: number): Array<number> => rounds.map((round) => paceOf(round, part))
    printFigure("Pages audited", audited, `of ${wanted}`, 0)
    printFigure("Whole run", seconds, "s")
    if (rounds.every(({ loads }) => loads.length > PARTS)) {
      for (let part = 0; part < PARTS; part++) printFigure(`Fifth ${part + 1}`, paces(part), "ms a page", 0)
      printFigure("The last fifth takes", ratios(paces(PARTS - 1), paces(0)), "times the first")
    }
    printFigure("Peak memory of Node", megabytes, "MB", 0)

    const short = audited.filter((count) => count < wanted).map((count) => `${count} of ${wanted} pages were audited.`)
    return [...new Set([...short, ...rounds.flatMap(({ results }) => shortfallsOf(results))])]
  },
}
