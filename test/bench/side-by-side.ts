import { runCurbcut, shortfallsOf, sightingsOf, type CurbcutRun } from "./curbcut.ts"
import { printFigure, printLine, ratios } from "./figures.ts"
import { differences, type Sighting } from "./parity.ts"
import { PEER, runPeer, type PeerRun } from "./peer.ts"
import type { Settings } from "./scenario.ts"
import { withServer } from "./server.ts"

interface Round {
  readonly ours: CurbcutRun
  readonly theirs: PeerRun
}

async function runRound(urls: ReadonlyArray<string>, isPeerFirst: boolean, settings: Settings): Promise<Round> {
  const early = isPeerFirst ? await runPeer(urls, settings) : undefined
  const ours = await runCurbcut(urls[0]!, [{ pages: urls }], settings)
  return { ours, theirs: early ?? (await runPeer(urls, settings)) }
}

function tally(sightings: ReadonlyArray<Sighting>): string {
  const violations = sightings.filter(({ kind }) => kind === "violation").length
  return `${violations} violations, ${sightings.length - violations} for review`
}

async function compare(urls: ReadonlyArray<string>, settings: Settings): Promise<Array<string>> {
  // Otherwise the side that goes first pays for reading the browser from disk.
  await runRound(urls.slice(0, 1), false, settings)

  const rounds: Array<Round> = []
  for (let index = 0; index < settings.rounds; index++) rounds.push(await runRound(urls, index % 2 === 1, settings))

  const faults: Array<Array<string>> = []
  for (const { ours, theirs } of rounds) {
    const different = await differences(sightingsOf(ours.results), theirs.sightings, settings.browser)
    faults.push([...shortfallsOf(ours.results, urls), ...theirs.shortfalls, ...different])
  }

  const ourSeconds = rounds.map(({ ours }) => ours.seconds)
  const theirSeconds = rounds.map(({ theirs }) => theirs.seconds)
  const isSame = faults.flat().length === 0
  printLine("Pages", `${urls.length}, ${settings.concurrency} at a time`)
  printFigure("Curbcut", ourSeconds, "s")
  printFigure(PEER, theirSeconds, "s")
  printFigure("Curbcut is", ratios(theirSeconds, ourSeconds), "times as fast")
  printLine("Findings", isSame ? `the same: ${tally(rounds[0]!.theirs.sightings)}` : "NOT the same: the times are void")
  return [...new Set(faults.flat())]
}

/** Times Curbcut and the peer on these pages of the manuals, and checks in every round that they did the same work. */
export function sideBySide(paths: ReadonlyArray<string>, settings: Settings): Promise<Array<string>> {
  return withServer(({ origin }) => {
    const urls = paths.map((path) => new URL(path, origin).href)
    return compare(urls, settings)
  })
}
