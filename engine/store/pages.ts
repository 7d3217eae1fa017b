import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { KnownPage } from "../site/known-pages.ts"
import { query, type Query } from "./store.ts"

/** Keeps a statement well below any database's limit on parameters. */
export const BATCH = 200

export const savePages = (run: string, pages: ReadonlyArray<KnownPage>): Query<void> =>
  query((sql) =>
    Effect.forEach(
      Arr.chunksOf(pages, BATCH),
      (batch) => {
        const rows = Arr.map(batch, (page) => ({ run, id: page.id, page: JSON.stringify(page) }))
        return sql`INSERT INTO pages ${sql.insert(rows)} ON CONFLICT (run, id) DO UPDATE SET page = excluded.page`
      },
      { discard: true },
    ),
  )

export const loadPages = (run: string): Query<Array<KnownPage>> =>
  query((sql) => sql<{ page: string }>`SELECT page FROM pages WHERE run = ${run} ORDER BY id`).pipe(
    Effect.map((rows) => rows.map(({ page }) => JSON.parse(page) as KnownPage)),
  )
