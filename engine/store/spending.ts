import * as Effect from "effect/Effect"
import { SqlClient } from "effect/sql/SqlClient"
import type { ModelUse } from "../../schemas/results.ts"
import { query, transaction, type Query } from "./store.ts"

// What models have cost. A row is one allowance. Rows outlive their run, so that pruning cannot reset a day's count.

export interface Cap {
  readonly calls?: number | undefined
  readonly tokens?: number | undefined
}

export interface Caps {
  readonly perRun: Cap
  readonly perDay: Cap
}

export interface Account {
  readonly id: string
  readonly run: string
  /** The task or judge that it is for. */
  readonly holder: string
  /** In UTC, as YYYY-MM-DD. */
  readonly day: string
  readonly step: string
  readonly model: string
}

/** The cap that stands in the way, and what is left under it. */
export interface Shortage {
  readonly scope: keyof Caps
  readonly unit: keyof Cap
  readonly left: number
}

/** Writing this row makes all others wait until the transaction ends, so that no two are granted the same room. */
const takeTurn = query(
  (sql) => sql`INSERT INTO spending_turn (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET id = excluded.id`,
)

const shortageOf = Effect.fnUntraced(function* (account: Account, caps: Caps, unit: keyof Cap, wanted: number) {
  const sql = yield* SqlClient
  const amount = unit === "calls" ? sql`reserved` : sql`input_tokens + output_tokens + pending_tokens`
  for (const scope of ["perRun", "perDay"] as const) {
    const cap = caps[scope][unit]
    if (cap === undefined) continue
    const rows = scope === "perRun" ? sql`run = ${account.run}` : sql`day = ${account.day}`
    const [{ taken } = { taken: 0 }] = yield* query(
      () =>
        sql<{ taken: number }>`
          SELECT CAST(COALESCE(SUM(${amount}), 0) AS DOUBLE PRECISION) AS taken FROM spending WHERE ${rows}`,
    )
    if (taken + wanted > cap) return { scope, unit, left: Math.max(0, cap - taken) } satisfies Shortage
  }
  return undefined
})

/** Sets all the calls aside, or none. */
export const reserveCalls = (account: Account, caps: Caps, calls: number): Query<Shortage | undefined> =>
  Effect.gen(function* () {
    yield* takeTurn
    const shortage = yield* shortageOf(account, caps, "calls", calls)
    const row = { ...account, reserved: calls, calls: 0, input_tokens: 0, output_tokens: 0, pending_tokens: 0 }
    if (!shortage) yield* query((sql) => sql`INSERT INTO spending ${sql.insert(row)} ON CONFLICT DO NOTHING`)
    return shortage
  }).pipe(transaction)

/**
 * Counts a call before it is sent, with the most tokens that it can take, so that a kill cannot lose it. "released"
 * means that the allowance is gone: another process has taken the task over.
 */
export const openCall = (account: Account, caps: Caps, tokens: number): Query<Shortage | "released" | undefined> =>
  Effect.gen(function* () {
    yield* takeTurn
    const shortage = yield* shortageOf(account, caps, "tokens", tokens)
    if (shortage) return shortage
    const rows = yield* query(
      (sql) => sql`
        UPDATE spending SET calls = calls + 1, pending_tokens = pending_tokens + ${tokens}
        WHERE id = ${account.id} AND calls < reserved RETURNING id`,
    )
    return rows.length === 0 ? ("released" as const) : undefined
  }).pipe(transaction)

/** Puts what a call took in place of what `openCall` was told. A lost connection may have it run twice. */
export const closeCall = (id: string, pending: number, input: number, output: number): Query<unknown> =>
  query(
    (sql) => sql`
      UPDATE spending SET pending_tokens = pending_tokens - ${pending}, input_tokens = input_tokens + ${input},
        output_tokens = output_tokens + ${output}
      WHERE id = ${id} AND pending_tokens >= ${pending}`,
  )

/** Gives back the calls that one allowance did not make. */
export const releaseAccount = (id: string): Query<unknown> =>
  query((sql) => sql`UPDATE spending SET reserved = calls WHERE id = ${id}`)

/** The same for all that a killed process had reserved for a task. */
export const releaseHolder = (run: string, holder: string): Query<unknown> =>
  query((sql) => sql`UPDATE spending SET reserved = calls WHERE run = ${run} AND holder = ${holder}`)

/** Forgets the days before `day`, but for runs that can still be resumed. */
export const dropSpendingBefore = (day: string): Query<unknown> =>
  query(
    (sql) => sql`DELETE FROM spending WHERE day < ${day} AND run NOT IN (SELECT id FROM runs WHERE summary IS NULL)`,
  )

export const spendingOf = (run: string): Query<ReadonlyArray<ModelUse>> =>
  query(
    (sql) => sql<ModelUse>`
      SELECT step, model, CAST(SUM(calls) AS INTEGER) AS calls,
        CAST(SUM(input_tokens) AS DOUBLE PRECISION) AS "inputTokens",
        CAST(SUM(output_tokens) AS DOUBLE PRECISION) AS "outputTokens"
      FROM spending WHERE run = ${run} AND calls > 0 GROUP BY step, model ORDER BY step, model`,
  )
