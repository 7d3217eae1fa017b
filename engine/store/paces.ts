import * as Effect from "effect/Effect"
import { now } from "./dialect.ts"
import { query, type Query } from "./store.ts"

// The pace of a run that has several processes. All in milliseconds. It is kept with the run's order, and a run with
// none never waits.

/** Takes the next turn to ask the site for a page, and gives 0, or else gives how long it is until one is due. */
export const takeTurn = Effect.fnUntraced(function* (run: string, gap: number) {
  if (gap > 0) {
    const taken = yield* query(
      (sql) =>
        sql`UPDATE orders SET next_turn = ${now(sql)} + ${gap} WHERE run = ${run} AND next_turn <= ${now(sql)} RETURNING 1`,
    )
    if (taken.length > 0) return 0
  }
  const [row] = yield* query(
    (sql) => sql<{ wait: number }>`SELECT next_turn - ${now(sql)} AS wait FROM orders WHERE run = ${run}`,
  )
  // A turn that fell due between the two statements has yet to be taken.
  return row ? Math.max(row.wait, gap > 0 ? 1 : 0) : 0
})

export const holdTurns = (run: string, wait: number): Query<unknown> =>
  query(
    (sql) =>
      sql`UPDATE orders SET next_turn = ${now(sql)} + ${wait} WHERE run = ${run} AND next_turn < ${now(sql)} + ${wait}`,
  )
