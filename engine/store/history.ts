import * as Effect from "effect/Effect"
import { gunzipSync } from "node:zlib"
import type { Results, RunSummary } from "../../schemas/results.ts"
import type { RecipeSource } from "../recipe/recipe.ts"
import { isPostgres } from "./dialect.ts"
import { dropCheckpoints, freshness } from "./runs.ts"
import { query, type Query } from "./store.ts"

export interface RunRow {
  readonly id: string
  readonly name: string
  readonly startedAt: string
  readonly note?: string
  readonly owner?: string
  readonly isFresh: boolean
  /** Absent until the run is finished. */
  readonly summary?: RunSummary
}

type Row = Record<"id" | "name" | "started_at", string> &
  Record<"note" | "owner" | "summary", string | null> & { is_fresh: number }

/** The newest first. */
export const loadRuns: Query<Array<RunRow>> = query(
  (sql) => sql<Row>`
    SELECT id, name, started_at, note, owner, summary, ${freshness(sql)} AS is_fresh FROM runs
    ORDER BY started_at DESC, id DESC`,
).pipe(
  Effect.map((rows) =>
    rows.map((row) => ({
      id: row.id,
      name: row.name,
      startedAt: row.started_at,
      note: row.note ?? undefined,
      owner: row.owner ?? undefined,
      isFresh: row.is_fresh === 1,
      summary: row.summary === null ? undefined : (JSON.parse(row.summary) as RunSummary),
    })),
  ),
)

/** The latest finished runs of a name that began before a time, the oldest first. */
export const loadSummaries = (name: string, before: string, limit: number): Query<Array<RunSummary>> =>
  query(
    (sql) => sql<{ summary: string }>`
      SELECT summary FROM runs WHERE name = ${name} AND started_at < ${before} AND summary IS NOT NULL
      ORDER BY started_at DESC LIMIT ${limit}`,
  ).pipe(Effect.map((rows) => rows.map(({ summary }) => JSON.parse(summary) as RunSummary).reverse()))

export const loadResults = (run: string): Query<Results | undefined> =>
  query((sql) => sql<{ gzip: Uint8Array }>`SELECT gzip FROM results WHERE run = ${run}`).pipe(
    Effect.map(([row]) => row && (JSON.parse(gunzipSync(row.gzip).toString()) as Results)),
  )

/** What a run was started with, if that was in the working folder whose state folder is `home`. */
export const loadSource = (run: string, home: string): Query<RecipeSource | undefined> =>
  query((sql) => sql<{ source: string }>`SELECT source FROM runs WHERE id = ${run} AND home = ${home}`).pipe(
    Effect.map(([row]) => row && (JSON.parse(row.source) as RecipeSource)),
  )

export const deleteRun = (run: string): Query<unknown> =>
  Effect.andThen(
    dropCheckpoints(run),
    query((sql) =>
      Effect.all([
        sql`DELETE FROM files WHERE run = ${run}`,
        sql`DELETE FROM results WHERE run = ${run}`,
        sql`DELETE FROM runs WHERE id = ${run}`,
      ]),
    ),
  )

/** SQLite keeps the pages of deleted rows for later use, unless it is told to write its file anew. PostgreSQL tidies up by itself. */
export const shrinkStore: Query<unknown> = query((sql) =>
  isPostgres(sql) ? Effect.void : Effect.andThen(sql`VACUUM`, sql`PRAGMA wal_checkpoint(TRUNCATE)`),
)
