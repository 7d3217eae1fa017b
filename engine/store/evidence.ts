import * as Effect from "effect/Effect"
import type { Evidence } from "../../schemas/results.ts"
import { query, type Query } from "./store.ts"

/** False if the defect has its evidence already. */
export const saveEvidence = (run: string, defect: string, evidence: Evidence): Query<boolean> =>
  query(
    (sql) => sql`
      INSERT INTO evidence ${sql.insert({ run, defect, evidence: JSON.stringify(evidence) })}
      ON CONFLICT DO NOTHING RETURNING 1`,
  ).pipe(Effect.map((rows) => rows.length > 0))

/** By the id of the defect. */
export const loadEvidence = (run: string): Query<Map<string, Evidence>> =>
  query(
    (sql) => sql<{ defect: string; evidence: string }>`SELECT defect, evidence FROM evidence WHERE run = ${run}`,
  ).pipe(Effect.map((rows) => new Map(rows.map(({ defect, evidence }) => [defect, JSON.parse(evidence) as Evidence]))))

export const saveFile = (run: string, name: string, bytes: Uint8Array): Query<unknown> =>
  query((sql) => sql`INSERT INTO files ${sql.insert({ run, name, bytes })} ON CONFLICT DO NOTHING`)

export const loadFiles = (run: string): Query<Map<string, Uint8Array>> =>
  query((sql) => sql<{ name: string; bytes: Uint8Array }>`SELECT name, bytes FROM files WHERE run = ${run}`).pipe(
    Effect.map((rows) => new Map(rows.map(({ name, bytes }) => [name, bytes]))),
  )

export const loadFile = (run: string, name: string): Query<Uint8Array | undefined> =>
  query((sql) => sql<{ bytes: Uint8Array }>`SELECT bytes FROM files WHERE run = ${run} AND name = ${name}`).pipe(
    Effect.map(([row]) => row?.bytes),
  )
