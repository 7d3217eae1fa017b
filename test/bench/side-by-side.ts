import { runAgain, runCurbcut, shortfallsOf, sightingsOf, type CurbcutRun } from "./curbcut.ts"
import { printFigure, printLine, ratios } from "./figures.ts"
import { differences, type Sighting } from "./parity.ts"
import { PEER, runPeer, type PeerRun } from "./peer.ts"
import type { Settings } from "./scenario.ts"
import { withServer } from "./server.ts"

const FURTHER_CHECKS = ["keyboard", "visual", "content"]

interface Round {
  readonly cold: CurbcutRun
  /** The same recipe again, with the cache that the cold run has left. */
  readonly unchanged: CurbcutRun
  /** Cold, with the further checks. */
  readonly thorough: CurbcutRun
  readonly theirs: PeerRun
}

async function runRound(urls: ReadonlyArray<string>, isPeerFirst: boolean, settings: Settings): Promise<Round> {
  const early = isPeerFirst ? await runPeer(urls, settings) : undefined
  const cold = await runCurbcut(urls[0]!, [{ pages: urls }], settings)
  const unchanged = await runAgain(cold, settings)
  const theirs = early ?? (await runPeer(urls, settings))
  const thorough = await runCurbcut(urls[0]!, [{ pages: urls }, ...FURTHER_CHECKS], settings)
  return { cold, unchanged, thorough, theirs }
}

function tally(sightings: ReadonlyArray<Sighting>): string {
  const violations = sightings.filter(({ kind }) => kind === "violation").length
  return `${violations} violations, ${sightings.length - violations} for review`
}

const listOf = ({ results }: CurbcutRun): string => JSON.stringify(sightingsOf(results))

async function faultsOf(round: Round, urls: ReadonlyArray<string>, settings: Settings): Promise<Array<string>> {
  const { cold, unchanged, thorough, theirs } = round
  return [
    ...[cold, unchanged, thorough].flatMap(({ results }) => shortfallsOf(results, urls)),
    ...theirs.shortfalls,
    ...(await differences(sightingsOf(cold.results), theirs.sightings, settings.browser)),
    ...(listOf(cold) === listOf(unchanged) ? [] : ["The second run's findings are not those of the first."]),
  ]
}

async function compare(urls: ReadonlyArray<string>, settings: Settings): Promise<Array<string>> {
  // Otherwise the side that goes first pays for reading the browser from disk.
  await runCurbcut(urls[0]!, [], settings)
  await runPeer(urls.slice(0, 1), settings)

  const rounds: Array<Round> = []
  const faults: Array<string> = []
  for (let index = 0; index < settings.rounds; index++) rounds.push(await runRound(urls, index % 2 === 1, settings))
  for (const round of rounds) faults.push(...(await faultsOf(round, urls, settings)))

  const secondsOf = (side: keyof Round): Array<number> => rounds.map((round) => round[side].seconds)
  const theirs = secondsOf("theirs")
  const added = rounds.map(({ thorough, cold }) => thorough.seconds - cold.seconds)
  printLine("Pages", `${urls.length}, ${settings.concurrency} at a time`)
  printFigure(PEER, theirs, "s")
  printFigure("Curbcut", secondsOf("cold"), "s")
  printFigure("  is", ratios(theirs, secondsOf("cold")), "times as fast")
  printFigure("On the unchanged site", secondsOf("unchanged"), "s")
  printFigure("  is", ratios(theirs, secondsOf("unchanged")), "times as fast")
  printFigure(FURTHER_CHECKS.join(", "), added, "s more")
  printFigure("  add", ratios(added, theirs), "times the peer's time")
  printLine(
    "Findings",
    faults.length === 0 ? `the same: ${tally(rounds[0]!.theirs.sightings)}` : "NOT the same: the times are void",
  )
  return [...new Set(faults)]
}

/** Times Curbcut and the peer on these pages of the manuals, and checks in every round that they did the same work. */
export function sideBySide(paths: ReadonlyArray<string>, settings: Settings): Promise<Array<string>> {
  return withServer(({ origin }) => {
    const urls = paths.map((path) => new URL(path, origin).href)
    return compare(urls, settings)
  })
}
