import type { Occurrence } from "../results.ts"

/**
 * Sorts like elements of one view into copies. The rows of a list share theirs: twenty rows with a button each are one
 * copy, and twenty with two buttons each are two. Those that are likeliest to be additions come last.
 */
export function copiesOf(occurrences: ReadonlyArray<Occurrence>, depth = 0): Array<Array<Occurrence>> {
  if (occurrences.length === 1) return [[...occurrences]]
  const copies: Array<Array<Occurrence>> = []
  for (const [list, members] of Map.groupBy(occurrences, ({ rows }) => rows?.[depth]?.list)) {
    if (list === undefined) {
      for (const member of members) copies.push([member])
      continue
    }
    const start = copies.length
    for (const row of Map.groupBy(members, ({ rows }) => rows?.[depth]?.row).values()) {
      copiesOf(row, depth + 1).forEach((copy, index) => {
        const shared = (copies[start + index] ??= [])
        for (const member of copy) shared.push(member)
      })
    }
  }
  const isWaived = (copy: ReadonlyArray<Occurrence>): number => Number(copy.every(({ waiver }) => waiver))
  return copies.sort((a, b) => isWaived(a) - isWaived(b) || b.length - a.length)
}
