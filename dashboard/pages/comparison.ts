import type { ListedRun } from "../../engine/history/listing.ts"
import { buildCatalog } from "../../reporters/html/build-catalog.ts"
import { defectModel } from "../../reporters/html/catalog.ts"
import { compareRuns } from "../../schemas/compare.ts"
import { counted, numeral } from "../../schemas/count.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import type { PageModel } from "./render.ts"
import { evidenceOf, instantOf, rowOf } from "./rows.ts"

const MOST_SHOWN = 100

type Pair = Readonly<Record<"before" | "after", string | null>>

/** The form that chooses two of the finished `runs`, which come newest first. By default, a site's last two. */
export function pairModel(runs: ReadonlyArray<ListedRun>, pair: Pair): PageModel {
  const after = runs.find(({ id }) => id === pair.after) ?? runs[0]
  const others = runs.filter((run) => run !== after)
  const before =
    runs.find(({ id }) => id === pair.before) ?? others.find(({ name }) => name === after?.name) ?? others[0]
  const optionsFor = (chosen: ListedRun | undefined): Array<object> =>
    runs.map(({ id, name, note, startedAt }) => ({
      id,
      label: [instantOf(startedAt), name, note].filter(Boolean).join(" · "),
      isChosen: id === chosen?.id,
    }))
  const selects = [
    { name: "before", label: "Earlier run", options: optionsFor(before) },
    { name: "after", label: "Later run", options: optionsFor(after) },
  ]
  return { title: "Compare runs", selects: runs.length > 1 && selects }
}

interface Item {
  readonly defect: Defect
  readonly why?: string
}

const LISTS = {
  introduced: { title: "Introduced", tone: "new", lede: "The earlier run looked here, and did not find these." },
  resolved: { title: "Resolved", tone: "fixed", lede: "The later run looked again, and these are gone." },
  changed: { title: "Changed in impact", tone: "minor", lede: "Both runs found these, with another impact." },
  remaining: { title: "Remaining", tone: "known", lede: "Both runs found these." },
  notCompared: {
    title: "Not compared",
    tone: "not-checked",
    lede: "One run did not look where these are, so they are neither introduced nor resolved.",
  },
}

export function comparisonModel(before: Results, after: Results, base: string): PageModel {
  const { introduced, resolved, changed, remaining, notCompared } = compareRuns(before, after)
  const plain = (defects: ReadonlyArray<Defect>): Array<Item> => defects.map((defect) => ({ defect }))
  const items: Record<keyof typeof LISTS, ReadonlyArray<Item>> = {
    introduced: plain(introduced),
    resolved: plain(resolved),
    changed: changed.map(({ defect, was }) => ({ defect, why: `It was ${was}.` })),
    remaining: plain(remaining),
    notCompared: notCompared.map(({ defect, reason }) => ({ defect, why: reason })),
  }

  const drawers = [before, after].map((results) => {
    const catalog = buildCatalog(results, evidenceOf(results.run.id, base))
    const entries = new Map(catalog.entries.map((entry) => [entry.card.id, entry]))
    return { catalog, entries, defects: new Set(results.defects) }
  })
  function cardsOf({ defect, why }: Item): Array<object> {
    const drawer = drawers.find(({ defects }) => defects.has(defect))
    const entry = drawer?.entries.get(defect.id)
    if (!drawer || !entry) return []
    // How it stands to a gate or a baseline is of one run, and not of the two.
    const novelty = defect.kind === "review" ? "Needs a person" : undefined
    return [{ ...defectModel(drawer.catalog, entry), why, novelty, group: "known", failsGate: false }]
  }

  const lists = Object.entries(LISTS).map(([id, words]) => {
    const all = items[id as keyof typeof LISTS]
    return {
      ...words,
      id,
      count: numeral(all.length),
      defects: all.slice(0, MOST_SHOWN).flatMap(cardsOf),
      more: all.length > MOST_SHOWN && counted(all.length - MOST_SHOWN, "more defect"),
    }
  })
  const rowFor = (results: Results, label: string): object => {
    const { name, startedAt } = results.run
    return { ...rowOf({ ...summaryOf(results), name }), label: `${label}: ${name}`, when: instantOf(startedAt) }
  }
  return {
    title: `Comparison: ${numeral(introduced.length)} introduced, ${numeral(resolved.length)} resolved`,
    rows: [rowFor(before, "Earlier"), rowFor(after, "Later")],
    lists,
  }
}
