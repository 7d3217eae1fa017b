import { counted, numeral } from "../../schemas/count.ts"
import type { Results } from "../../schemas/results.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { settledIn } from "../digest/settled.ts"

const MOST_GROUPS = 100
const MOST_ROWS = 20

/** What one check reported and another disproved or decided. */
export function settledModel(results: Results): object | undefined {
  const all = settledIn(results)
  if (all.length === 0) return undefined
  const groups = all.slice(0, MOST_GROUPS).map(({ rule, kind, by, reason, count, spots }) => ({
    rule,
    by,
    reason,
    count: counted(count, `${kind} finding`),
    rows: spots
      .slice(0, MOST_ROWS)
      .map(({ view, selector }) => ({ selector, page: addressOf(view.url, results.run), variant: variantOf(view) })),
    more: count > MOST_ROWS && numeral(count - MOST_ROWS),
  }))
  return { groups, more: all.length > MOST_GROUPS && counted(all.length - MOST_GROUPS, "more reason") }
}
