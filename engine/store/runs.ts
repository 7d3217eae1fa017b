import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { Fragment } from "effect/sql/Statement"
import { gzipSync } from "node:zlib"
import type { Results, RunSummary } from "../../schemas/results.ts"
import type { RecipeSource } from "../recipe/recipe.ts"
import { isPostgres, now } from "./dialect.ts"
import { lease } from "./lease.ts"
import { query, QUEUE_TABLE, transaction, type Query } from "./store.ts"

export type Remarks = Pick<Results, "gaps" | "notices">

export interface StoredRun {
  readonly id: string
  readonly name: string
  readonly startedAt: string
  readonly source: RecipeSource
  readonly fingerprint: string
  readonly out: string
  /** Its label in the history. */
  readonly note?: string
  /** The reports that its command asked for, besides the recipe's. */
  readonly formats: ReadonlyArray<string>
  /** The process that works on it, or did until it was killed. */
  readonly owner?: string
  /** The state folder of its command. A database may hold the runs of many. */
  readonly home: string
  /** Its visits are left to workers. */
  readonly noWork: boolean
  /** Whether its owner has been heard from of late, which only that of a shared store is. */
  readonly isFresh?: boolean
  /** What its sources had to say. Absent until their pages are stored. */
  readonly remarks?: Remarks
}

export const insertRun = ({ id, name, startedAt, source, fingerprint, out, ...rest }: StoredRun): Query<unknown> =>
  query((sql) => {
    const row = { id, name, started_at: startedAt, source: JSON.stringify(source), fingerprint, out_folder: out }
    const asked = { note: rest.note ?? null, formats: JSON.stringify(rest.formats) }
    const worked = { owner: rest.owner ?? null, home: rest.home, no_work: Number(rest.noWork), round: 0, expected: 0 }
    return sql`INSERT INTO runs ${sql.insert({ ...row, ...asked, ...worked })} ON CONFLICT DO NOTHING`
  })

type Row = Record<"id" | "name" | "started_at" | "source" | "fingerprint" | "out_folder" | "formats" | "home", string> &
  Record<"no_work" | "is_fresh", number> &
  Record<"owner" | "remarks" | "note", string | null>

/** 1 if a run's owner has been heard from within a lease, and else 0. */
export const freshness = (sql: SqlClient): Fragment =>
  sql`CASE WHEN seen_at > ${now(sql)} - ${lease()} THEN 1 ELSE 0 END`

/** With an `id`, that run or none. An SQLite store is one folder's, even if that has been moved. */
export const latestUnfinishedRun = (home: string, id?: string): Query<StoredRun | undefined> =>
  query(
    (sql) =>
      sql<Row>`
        SELECT *, ${freshness(sql)} AS is_fresh FROM runs
        WHERE summary IS NULL AND id = COALESCE(${id ?? null}, id)
          AND home = COALESCE(${id === undefined && isPostgres(sql) ? home : null}, home)
        ORDER BY started_at DESC LIMIT 1`,
  ).pipe(
    Effect.map(
      ([row]) =>
        row && {
          id: row.id,
          name: row.name,
          startedAt: row.started_at,
          source: JSON.parse(row.source) as RecipeSource,
          fingerprint: row.fingerprint,
          out: row.out_folder,
          note: row.note ?? undefined,
          formats: JSON.parse(row.formats) as Array<string>,
          owner: row.owner ?? undefined,
          home: row.home,
          noWork: row.no_work === 1,
          isFresh: row.is_fresh === 1,
          remarks: row.remarks === null ? undefined : (JSON.parse(row.remarks) as Remarks),
        },
    ),
  )

export const setOwner = (run: string, owner: string): Query<unknown> =>
  query((sql) => sql`UPDATE runs SET owner = ${owner} WHERE id = ${run}`)

/** A process that has lost its run to another leaves it to that one. */
export const disown = (run: string, owner: string): Query<unknown> =>
  query((sql) => sql`UPDATE runs SET owner = NULL WHERE id = ${run} AND owner = ${owner}`)

/** Notes that the owner is alive. False if the run is no longer its own. In a transaction, it then stays its own. */
export const touchRun = (run: string, owner: string): Query<boolean> =>
  query((sql) => {
    const time = isPostgres(sql) ? now(sql) : sql`NULL`
    return sql`UPDATE runs SET seen_at = ${time} WHERE id = ${run} AND owner = ${owner} RETURNING 1`
  }).pipe(Effect.map((rows) => rows.length > 0))

export const saveRemarks = (run: string, remarks: Remarks): Query<unknown> =>
  query((sql) => sql`UPDATE runs SET remarks = ${JSON.stringify(remarks)} WHERE id = ${run}`)

export const currentRound = (run: string): Query<number> =>
  query((sql) => sql<{ round: number }>`SELECT round FROM runs WHERE id = ${run}`).pipe(
    Effect.map(([row]) => row?.round ?? 0),
  )

/** `expected` is how many visits later rounds are known to need. */
export const startRound = (run: string, round: number, expected: number): Query<unknown> =>
  query((sql) => sql`UPDATE runs SET round = ${round}, expected = ${expected} WHERE id = ${run}`)

/** Adds to the count of a user's failed logins in a run, and gives the sum. */
export const countFailedLogins = (run: string, user: string, change: number): Query<number> =>
  query(
    (sql) => sql<{ failures: number }>`
      INSERT INTO logins ${sql.insert({ run, user_name: user, failures: change })}
      ON CONFLICT (run, user_name) DO UPDATE SET failures = logins.failures + excluded.failures RETURNING failures`,
  ).pipe(Effect.map(([row]) => row?.failures ?? 0))

export const dropCheckpoints = (run: string): Query<unknown> =>
  query((sql) =>
    Effect.all([
      ...["pages", "visits", "evidence", "logins", "orders", "workers", "locks"].map(
        (table) => sql`DELETE FROM ${sql(table)} WHERE run = ${run}`,
      ),
      sql`DELETE FROM ${sql(QUEUE_TABLE)} WHERE queue_name = ${run}`,
    ]),
  )

/** Keeps a run's results, which are JSON, in place of its checkpoints. Its files stay. */
export function finishRun(summary: RunSummary, results: string): Query<unknown> {
  const run = summary.id
  const gzip = gzipSync(results)
  const keep = query((sql) =>
    Effect.all([
      sql`INSERT INTO results ${sql.insert({ run, gzip })} ON CONFLICT DO NOTHING`,
      sql`UPDATE runs SET summary = ${JSON.stringify(summary)}, owner = NULL WHERE id = ${run}`,
    ]),
  )
  return transaction(Effect.andThen(keep, dropCheckpoints(run)))
}
