import { browserMemory } from "../browser-memory.ts"
import { runCurbcut, shortfallsOf } from "../curbcut.ts"
import { median, printFigure, printLine } from "../figures.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { withServer } from "../server.ts"

const SAMPLE_INTERVAL = 2000
const ELEMENTS = 50_000

async function crawl(origin: string, count: number, settings: Settings) {
  const samples: Array<number> = []
  const sampling = setInterval(() => samples.push(browserMemory()), SAMPLE_INTERVAL)
  const steps = [{ crawl: { maxPages: count } }]
  const run = await runCurbcut(`${origin}/catalogue/${count}/0.html`, steps, settings).finally(() =>
    clearInterval(sampling),
  )
  const open = samples.filter((bytes) => bytes > 0)
  const third = Math.ceil(open.length / 3)
  const [early, late] = [open.slice(0, third), open.slice(-third)].map((part) => (median(part) / 1e6).toFixed(0))
  const pace = (1000 * run.seconds) / count
  printFigure(`${count} pages`, [pace], `ms a page, ${run.seconds.toFixed(0)} s in all`, 0)
  printFigure("  Peak memory of Node", [run.peakBytes / 1e6], "MB", 0)
  printLine("  Memory of the browser", `${early} MB in the first third, ${late} MB in the last`)
  const { audited } = run.results.coverage
  return {
    pace,
    faults: [
      ...shortfallsOf(run.results),
      ...(audited === count ? [] : [`${audited} of ${count} pages were audited.`]),
    ],
  }
}

export const scale: Scenario = {
  name: "scale",
  description: "A generated site of 1,000 and of 10,000 pages, and a page of 50,000 elements. One round.",
  run: (settings) =>
    withServer(async ({ origin }) => {
      const count = settings.pages ?? 10_000
      const usual = await crawl(origin, Math.ceil(count / 10), settings)
      const large = await crawl(origin, count, settings)
      printFigure("A page then takes", [large.pace / usual.pace], "times as long")
      const long = await runCurbcut(`${origin}/catalogue/${ELEMENTS}/long.html`, [], settings)
      printFigure(`${ELEMENTS} elements`, [long.seconds], `s, ${long.results.views[0]?.status}`)
      return [...usual.faults, ...large.faults]
    }),
}
