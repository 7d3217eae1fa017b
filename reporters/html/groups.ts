import { numeral } from "../../schemas/count.ts"
import type { Results } from "../../schemas/results.ts"
import type { Group } from "./card.ts"
import { defectModel, DEFECTS_AT_ONCE, type Catalog, type Entry } from "./catalog.ts"

// The lists that the report sorts its defects into. A group's name is also its section's id.

const WORDS: Readonly<Record<Group, { title: string; lede: string }>> = {
  new: { title: "New violations", lede: "The baseline does not have these, or not all of their occurrences." },
  violations: {
    title: "Violations",
    lede: "The worst and widest come first. One fix mends every occurrence of a defect.",
  },
  known: {
    title: "Known violations",
    lede: "These are in the baseline, and still on the site. The worst and widest come first.",
  },
  unscripted: {
    title: "Met by a persona alone",
    lede: "The checks found these on a path that a model chose. That path varies, so they neither fail the gate nor enter the baseline. Save the journey as a flow to hold them to both.",
  },
  waived: { title: "Waived", lede: "The recipe excuses these, each for a reason. They fail nothing." },
  review: { title: "Needs a person", lede: "The checks could not decide these. They never fail the gate." },
}

export interface Grouped {
  /** What `list.hbs` takes, for each group that has a section. */
  readonly lists: ReadonlyArray<object>
  /** The entries that those hold as markup. */
  readonly drawn: ReadonlySet<Entry>
}

function noneOf({ filter, defects }: Results, leading: Group): string {
  const noun = leading === "new" ? "new violation" : "violation"
  if (filter) return `No ${noun} matches this report's filter.`
  if (defects.some(({ kind, unscripted }) => kind === "violation" && unscripted))
    return `The checks found no ${noun} that counts, apart from what a persona met.`
  const isWaived = leading !== "new" && defects.some(({ kind }) => kind === "violation")
  return `The checks found no ${noun}${isWaived ? " that is not waived" : ""}.`
}

export function groupDefects(catalog: Catalog, results: Results): Grouped {
  const byGroup = Map.groupBy(catalog.entries, ({ card }) => card.group)
  // It has a section even when it is empty, since that is the news.
  const leading: Group = results.baseline ? "new" : "violations"
  const groups = (Object.keys(WORDS) as Array<Group>).filter((group) => group === leading || byGroup.has(group))
  const drawnOf = (group: Group): Array<Entry> => byGroup.get(group)?.slice(0, DEFECTS_AT_ONCE) ?? []
  const lists = groups.map((group) => {
    const count = byGroup.get(group)?.length ?? 0
    return {
      group,
      ...WORDS[group],
      count: numeral(count),
      more: count > DEFECTS_AT_ONCE && numeral(count - DEFECTS_AT_ONCE),
      defects: drawnOf(group).map((entry, rank) => ({
        ...defectModel(catalog, entry),
        isOpen: group === leading && rank === 0,
      })),
      none: count === 0 && noneOf(results, leading),
      isWhole: results.status === "complete",
    }
  })
  return { lists, drawn: new Set(groups.flatMap(drawnOf)) }
}
