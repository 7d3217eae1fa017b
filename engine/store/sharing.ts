import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { Fragment } from "effect/sql/Statement"
import { now } from "./dialect.ts"
import { lease } from "./lease.ts"
import { query, QUEUE_TABLE, type Query } from "./store.ts"

// The runs that are open to workers, and the workers that have joined or refused each.

export const saveOrder = (run: string, order: unknown): Query<unknown> =>
  query(
    (sql) => sql`
      INSERT INTO orders ${sql.insert({ run, data: JSON.stringify(order) })}
      ON CONFLICT (run) DO UPDATE SET data = excluded.data`,
  )

export const loadOrder = (run: string): Query<unknown> =>
  query((sql) => sql<{ data: string }>`SELECT data FROM orders WHERE run = ${run}`).pipe(
    Effect.map(([row]): unknown => row && JSON.parse(row.data)),
  )

/** The version of the run's browser: that of the first process to give one. */
export const agreeOnBrowser = (run: string, version: string | null): Query<string | undefined> =>
  query(
    (sql) => sql<{ browser: string | null }>`
      UPDATE runs SET browser = COALESCE(browser, ${version}) WHERE id = ${run} RETURNING browser`,
  ).pipe(Effect.map(([row]) => row?.browser ?? undefined))

const isFresh = (sql: SqlClient, column: string): Fragment => sql`${sql(column)} > ${now(sql)} - ${lease()}`

export interface OpenRun {
  readonly id: string
  /** Whether it has a visit that no worker has taken. */
  readonly hasWaiting: boolean
}

/**
 * Those with the fewest workers first, and then the oldest. A run whose submitter was stopped is closed at once, and
 * one whose submitter died is closed when its round is over.
 */
export const openRuns: Query<Array<OpenRun>> = query(
  (sql) => sql<{ id: string; waiting: number | null }>`
    SELECT id, (
      SELECT 1 FROM ${sql(QUEUE_TABLE)} WHERE queue_name = runs.id AND state = 'pending' AND acquired_at IS NULL LIMIT 1
    ) AS waiting
    FROM orders JOIN runs ON runs.id = orders.run
    WHERE owner IS NOT NULL AND (
      ${isFresh(sql, "runs.seen_at")} OR EXISTS (SELECT 1 FROM visits WHERE run = runs.id AND status = 'queued')
    )
    ORDER BY (
      SELECT COUNT(*) FROM workers WHERE run = runs.id AND refusal IS NULL AND ${isFresh(sql, "workers.seen_at")}
    ), started_at`,
).pipe(Effect.map((rows) => rows.map(({ id, waiting }) => ({ id, hasWaiting: waiting !== null }))))

/** Says that a worker is alive and at work on a run, or why it will not be. Nothing is kept of a run that has ended. */
export const noteWorker = (run: string, worker: string, refusal: string | null = null): Query<unknown> =>
  query(
    (sql) => sql`
      INSERT INTO workers (run, worker, refusal, seen_at)
      SELECT run, ${worker}, ${refusal}, ${now(sql)} FROM orders WHERE run = ${run}
      ON CONFLICT (run, worker) DO UPDATE SET refusal = excluded.refusal, seen_at = excluded.seen_at`,
  )

export const dropWorker = (run: string, worker: string): Query<unknown> =>
  query((sql) => sql`DELETE FROM workers WHERE run = ${run} AND worker = ${worker} AND refusal IS NULL`)

export interface WorkerRow {
  readonly worker: string
  readonly refusal: string | null
}

/** Those that are at work on a run, and those that have refused it. */
export const workersOf = (run: string): Query<ReadonlyArray<WorkerRow>> =>
  query(
    (sql) => sql<WorkerRow>`
      SELECT worker, refusal FROM workers
      WHERE run = ${run} AND (refusal IS NOT NULL OR ${isFresh(sql, "seen_at")}) ORDER BY worker`,
  )
