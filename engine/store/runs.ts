import * as Effect from "effect/Effect"
import type { Results } from "../../schemas/results.ts"
import type { RecipeSource } from "../recipe/recipe.ts"
import { query, QUEUE_TABLE, transaction, type Query } from "./store.ts"

export type Remarks = Pick<Results, "gaps" | "notices">

export interface StoredRun {
  readonly id: string
  readonly name: string
  readonly startedAt: string
  readonly source: RecipeSource
  readonly fingerprint: string
  readonly out: string
  /** The process that works on it, or did until it was killed. */
  readonly owner?: string
  /** What its sources had to say. Absent until their pages are stored. */
  readonly remarks?: Remarks
}

export const insertRun = ({ id, name, startedAt, source, fingerprint, out, owner }: StoredRun): Query<unknown> =>
  query((sql) => {
    const row = { id, name, started_at: startedAt, source: JSON.stringify(source), fingerprint, out_folder: out }
    return sql`INSERT INTO runs ${sql.insert({ ...row, owner: owner ?? null, round: 0, expected: 0 })}`
  })

type Row = Record<"id" | "name" | "started_at" | "source" | "fingerprint" | "out_folder", string> &
  Record<"owner" | "remarks", string | null>

export const latestUnfinishedRun: Query<StoredRun | undefined> = query(
  (sql) => sql<Row>`SELECT * FROM runs WHERE results IS NULL ORDER BY started_at DESC LIMIT 1`,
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
        owner: row.owner ?? undefined,
        remarks: row.remarks === null ? undefined : (JSON.parse(row.remarks) as Remarks),
      },
  ),
)

export const setOwner = (run: string, owner: string | null): Query<unknown> =>
  query((sql) => sql`UPDATE runs SET owner = ${owner} WHERE id = ${run}`)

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

/** Keeps a run's results in place of its checkpoints. */
export const finishRun = (run: string, results: string): Query<unknown> =>
  transaction(
    query((sql) =>
      Effect.all([
        sql`UPDATE runs SET results = ${results}, owner = NULL WHERE id = ${run}`,
        ...["pages", "visits", "evidence", "logins"].map((table) => sql`DELETE FROM ${sql(table)} WHERE run = ${run}`),
        sql`DELETE FROM ${sql(QUEUE_TABLE)} WHERE queue_name = ${run}`,
      ]),
    ),
  )
