import fs from "node:fs"
import path from "node:path"
import { mergeDefects, rankDefects } from "../../engine/defects/merge.ts"
import { reporters } from "../../reporters/index.ts"
import { compareRuns } from "../../schemas/compare.ts"
import type { Defect, Results, View } from "../../schemas/results.ts"
import { defect, occurrence, resultsOf, view } from "../reporters/results.ts"

// One measurement of the `reports` scenario, in a process of its own. It prints a `Measured` as JSON.

export interface Measured {
  readonly seconds: Record<string, number>
  readonly faults: Array<string>
}

const PER_VIEW = 20
const PER_DEFECT = 50

/** What visits would store: a part for each defect in each view. No two occurrences share their markup. */
function visits(size: number): { views: Array<View>; parts: Array<Defect> } {
  const views = Array.from({ length: size / PER_VIEW }, (_, n) => view(`/page-${n}`))
  const parts = Array.from({ length: size }, (_, n) => {
    const number = n % (size / PER_DEFECT)
    const found = occurrence(views[Math.floor(n / PER_VIEW)], `#part-${number} > button.cart`, {
      html: `<button class="cart" data-item="${n}"><svg viewBox="0 0 24 24">…</svg></button>`,
      component: `section#part-${number} button.cart`,
    })
    return defect(`d${number}`, [found], { rule: `rule-${number % 20}` })
  })
  return { views, parts }
}

const [size, folder] = [Number(process.argv[2]), process.argv[3]!]
const measured: Measured = { seconds: {}, faults: [] }

async function timed<A>(phase: string, act: () => A | Promise<A>): Promise<A> {
  const start = performance.now()
  const answer = await act()
  measured.seconds[phase] = (performance.now() - start) / 1000
  return answer
}

const { views, parts } = visits(size)
const defects = await timed("grouping", () => rankDefects(mergeDefects(parts)))
const results = resultsOf(views, defects)
const earlier = JSON.parse(JSON.stringify(results)) as Results
const { remaining } = await timed("matching", () => compareRuns(earlier, results))
if (remaining.length !== size / PER_DEFECT) {
  measured.faults.push(`Of ${size / PER_DEFECT} defects, ${remaining.length} were grouped and matched.`)
}

const write = (file: string, content: string | Uint8Array): void => fs.writeFileSync(path.join(folder, file), content)
await timed("results.json", () => write("results.json", JSON.stringify(results)))
for (const reporter of reporters) {
  await timed(reporter.name, async () =>
    write(reporter.file, await reporter.render(results, { evidence: () => undefined })),
  )
}
console.log(JSON.stringify(measured))
