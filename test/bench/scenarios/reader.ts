import { runCurbcut, shortfallsOf } from "../curbcut.ts"
import { printFigure, printLine, ratios } from "../figures.ts"
import { sample } from "../manuals.ts"
import { PEER, runPeer } from "../peer.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { withServer } from "../server.ts"

const LONG_PAGE = "/python3.11-doc/library/stdtypes.html"

interface Round {
  /** In seconds. */
  readonly added: number
  readonly phrases: number
  readonly faults: ReadonlyArray<string>
}

/** The same audit with the step and without. Which goes first alternates from round to round. */
async function runRound(urls: ReadonlyArray<string>, round: number, settings: Settings): Promise<Round> {
  const audit = (...steps: Array<string>) => runCurbcut(urls[0]!, [{ pages: urls }, ...steps], settings)
  const early = round % 2 === 1 ? await audit() : undefined
  const { seconds, results } = await audit("screen-reader")
  const without = early ?? (await audit())
  const unread = results.views.filter(({ transcript, transcriptFile }) => !transcript && !transcriptFile)
  return {
    added: seconds - without.seconds,
    phrases: results.views.reduce((sum, { transcript = [] }) => sum + transcript.length, 0),
    faults: [
      ...shortfallsOf(results, urls),
      ...shortfallsOf(without.results, urls),
      ...unread.map(({ url }) => `${url} has no transcript.`),
    ],
  }
}

async function measure(origin: string, settings: Settings): Promise<Array<string>> {
  const urls = sample(["postgresql-doc-15"], settings.pages ?? 60).map((path) => origin + path)
  // Otherwise the side that goes first pays for reading the browser from disk.
  await runRound(urls.slice(0, 1), 0, settings)

  const small: Array<Round> = []
  const long: Array<Round> = []
  const peer: Array<number> = []
  const faults: Array<string> = []
  for (let round = 0; round < settings.rounds; round++) {
    const theirs = await runPeer(urls, settings)
    peer.push(theirs.seconds)
    faults.push(...theirs.shortfalls)
    small.push(await runRound(urls, round, settings))
    long.push(await runRound([origin + LONG_PAGE], round, settings))
  }

  const addedIn = (rounds: ReadonlyArray<Round>): Array<number> => rounds.map(({ added }) => added)
  const shares = ratios(addedIn(small), peer).map((share) => share * 100)
  printLine("Pages", `${urls.length}, with ${small[0]!.phrases} phrases`)
  printFigure(PEER, peer, "s")
  printFigure("The step adds", addedIn(small), "s")
  printFigure("That is", shares, "% of the peer's time", 1)
  printFigure(`A page of ${long[0]!.phrases} phrases`, addedIn(long), "s more")
  return [...new Set([...faults, ...[...small, ...long].flatMap((round) => round.faults)])]
}

export const reader: Scenario = {
  name: "reader",
  description: `What the screen-reader step adds to an audit, against the time of ${PEER}.`,
  run: (settings) => withServer(({ origin }) => measure(origin, settings)),
}
