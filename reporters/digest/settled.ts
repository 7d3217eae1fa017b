import type { Results, Settlement, View } from "../../schemas/results.ts"

/** The findings of one rule that one step has disproved or decided, for one reason. */
export interface SettledGroup extends Omit<Settlement, "selectors"> {
  readonly count: number
  readonly spots: ReadonlyArray<{ readonly view: View; readonly selector: string }>
}

/** Violations first, since those would have gated, and then the largest. */
export function settledIn({ views }: Results): Array<SettledGroup> {
  const all = views.flatMap((view) => (view.settled ?? []).map((settlement) => ({ view, ...settlement })))
  const groups = Map.groupBy(all, ({ rule, kind, by, reason }) => [rule, kind, by, reason].join("\n"))
  return [...groups.values()]
    .map((members) => {
      const [{ rule, kind, by, reason }] = members as [(typeof all)[number]]
      const spots = members.flatMap(({ view, selectors }) => selectors.map((selector) => ({ view, selector })))
      return { rule, kind, by, reason, count: spots.length, spots }
    })
    .sort((a, b) => Number(b.kind === "violation") - Number(a.kind === "violation") || b.count - a.count)
}
