import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { confinedTo } from "../../../engine/browser/launch.ts"
import { stopPopUps } from "../../../engine/browser/pop-up-guard.ts"
import { openGateway } from "../../../engine/network/gateway.ts"
import { runCurbcut, shortfallsOf } from "../curbcut.ts"
import { printFigure } from "../figures.ts"
import { sample } from "../manuals.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { withServer } from "../server.ts"

// The guard has no off switch. So the same pages are loaded with a gateway and without one, and the difference is set
// against a whole audit of them. The loads are not overlapped with any other work, as they are in an audit.

const MOST_PERCENT = 5

interface Seconds {
  direct: number
  guarded: number
}

/** Each page is loaded by one side and at once by the other, so that a drift in the machine's speed cancels out. */
async function timeLoads(urls: ReadonlyArray<string>, proxy: string, { browser }: Settings): Promise<Seconds> {
  const [direct, guarded] = await Promise.all([
    chromium.launch({ executablePath: browser, args: ["--no-proxy-server"] }),
    chromium.launch({ executablePath: browser, ...confinedTo(proxy) }),
  ])
  try {
    const tabs = { direct: await direct.newPage(), guarded: await guarded.newPage() }
    await stopPopUps(guarded, tabs.guarded)
    const seconds = { direct: 0, guarded: 0 }
    for (const [index, url] of urls.entries()) {
      for (const side of index % 2 === 0 ? (["direct", "guarded"] as const) : (["guarded", "direct"] as const)) {
        const start = performance.now()
        await tabs[side].goto(url)
        seconds[side] += (performance.now() - start) / 1000
      }
    }
    return seconds
  } finally {
    await Promise.all([direct.close(), guarded.close()])
  }
}

const timeWithGateway = Effect.fnUntraced(function* (origin: string, urls: ReadonlyArray<string>, settings: Settings) {
  const gateway = yield* openGateway({ env: process.env })
  gateway.setSite(new URL(origin), [])
  return yield* Effect.promise(() => timeLoads(urls, gateway.proxy, settings))
}, Effect.scoped)

export const guard: Scenario = {
  name: "guard",
  description: "What the network guard adds to the loads of an audit, as a share of that audit.",
  run: (settings) =>
    withServer(async ({ origin }) => {
      const paths = sample(["postgresql-doc-15"], settings.pages ?? 60)
      const urls = paths.map((path) => origin + path)
      const rounds = []
      while (rounds.length < settings.rounds) {
        const loads = await Effect.runPromise(timeWithGateway(origin, urls, settings))
        rounds.push({ ...loads, ...(await runCurbcut(origin, [{ pages: paths }], settings)) })
      }

      const shares = rounds.map(({ guarded, direct, seconds }) => (100 * (guarded - direct)) / seconds)
      printFigure(
        "Loads with no gateway",
        rounds.map((round) => round.direct),
        "s",
      )
      printFigure(
        "Loads through it",
        rounds.map((round) => round.guarded),
        "s",
      )
      printFigure(
        "Whole audit",
        rounds.map((round) => round.seconds),
        "s",
      )
      printFigure("The guard costs", shares, `% of the audit; the aim is under ${MOST_PERCENT}`, 1)
      return [...new Set(rounds.flatMap(({ results }) => shortfallsOf(results, urls)))]
    }),
}
