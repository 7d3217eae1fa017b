import * as Effect from "effect/Effect"
import type { RecipeSource } from "../recipe/recipe.ts"
import { freshness } from "./runs.ts"
import { query, type Query } from "./store.ts"

/** How far the schedule of one recipe has got. */
export interface Standing {
  /** The recipe's absolute path. */
  readonly file: string
  /** The expression and time zone that `through` refers to. */
  readonly timing: string
  /** Each time up to this one has had its run begun. In milliseconds since 1970, as `pending` is. */
  readonly through: number
  /** The time whose run has begun and not ended. */
  readonly pending?: number
  /** How often that run was begun or resumed, without being stopped in order. */
  readonly tries: number
  /** The scheduler that is seeing to it, or was until it was killed. */
  readonly owner?: string
}

export interface RunOfFile {
  readonly id: string
  readonly file: string | undefined
  readonly note: string
  readonly owner: string | undefined
  readonly isFresh: boolean
  readonly isFinished: boolean
}

export const loadStandings: Query<Array<Standing>> = query(
  (sql) => sql<{ standing: string }>`SELECT standing FROM schedules`,
).pipe(Effect.map((rows) => rows.map(({ standing }) => JSON.parse(standing) as Standing)))

export const saveStanding = (standing: Standing): Query<unknown> =>
  query(
    (sql) => sql`
      INSERT INTO schedules ${sql.insert({ recipe: standing.file, standing: JSON.stringify(standing) })}
      ON CONFLICT (recipe) DO UPDATE SET standing = excluded.standing`,
  )

type Row = Record<"id" | "source", string> &
  Record<"note" | "owner" | "summary", string | null> & { readonly is_fresh: number }

/** The newest first. */
export const loadRunsOfFiles: Query<Array<RunOfFile>> = query(
  (sql) => sql<Row>`
    SELECT id, source, note, owner, summary, ${freshness(sql)} AS is_fresh FROM runs
    ORDER BY started_at DESC, id DESC`,
).pipe(
  Effect.map((rows) =>
    rows.map(({ id, note, owner, summary, is_fresh, source: json }) => {
      const source = JSON.parse(json) as RecipeSource
      const file = "file" in source ? source.file : undefined
      return {
        id,
        file,
        note: note ?? "",
        owner: owner ?? undefined,
        isFresh: is_fresh === 1,
        isFinished: summary !== null,
      }
    }),
  ),
)
