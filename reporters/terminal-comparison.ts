import type { Comparison } from "../schemas/compare.ts"
import { numeral } from "../schemas/count.ts"
import type { Defect, Results } from "../schemas/results.ts"
import { indexViews } from "./digest/defects.ts"
import { headlineOf } from "./digest/verdict.ts"
import { renderLine, type Layout, type Line } from "./terminal-line.ts"
import { aside, defectLines, entry, firstOf, ruleLine, section } from "./terminal-parts.ts"

export type Compared = Comparison & Readonly<Record<"before" | "after", Results>>

const SHOWN = { changes: 50, others: 10 } as const

function runLine(label: string, results: Results): Line {
  const { id, name, note } = results.run
  const verdict = headlineOf(results).title.toLowerCase()
  return entry(label, "dim", `${id} of ${name}, ${verdict}${note === undefined ? "" : `: ${note}`}`)
}

/** What `compare` prints. It has no final line break. */
export function renderComparison(compared: Compared, layout: Layout): string {
  const { before, after, introduced, resolved, changed, notCompared, remaining } = compared
  const describer = (results: Results): ((defect: Defect) => Array<Line>) => {
    const viewOf = indexViews(results)
    return (defect) => defectLines(defect, results, viewOf)
  }
  const [asItWas, asItIs] = [describer(before), describer(after)]
  const list = <Item>(
    heading: string,
    items: ReadonlyArray<Item>,
    limit: number,
    toLines: (item: Item) => Array<Line>,
  ): Array<Line> =>
    section(
      `${heading}: ${numeral(items.length)}`,
      firstOf(items, { limit, noun: "defect", rest: "with --json" }, toLines),
    )

  const counts = Object.entries({
    introduced,
    resolved,
    "changed in impact": changed,
    remaining,
    "not compared": notCompared,
  }).map(([name, items]) => `${numeral(items.length)} ${name}`)
  const lines: Array<Line> = [
    { text: counts.join(", "), style: [introduced.length > 0 ? "red" : "reset", "bold"] },
    runLine("before", before),
    runLine("after", after),
    ...list("Introduced", introduced, SHOWN.changes, asItIs),
    ...list("Changed in impact", changed, SHOWN.changes, ({ defect, was }) => [
      ...asItIs(defect),
      aside(`It was ${was}.`),
    ]),
    ...list("Resolved", resolved, SHOWN.changes, asItWas),
    ...list("Not compared", notCompared, SHOWN.others, ({ defect, reason }) => [ruleLine(defect), aside(reason)]),
    ...list("Remaining", remaining, SHOWN.others, asItIs),
  ]
  return lines.map((line) => renderLine(line, layout)).join("\n")
}
