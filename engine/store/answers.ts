import * as Effect from "effect/Effect"
import { query, type Query } from "./store.ts"

// Models' answers, by a hash of the question. They belong to no run.

/** The answer as JSON. Asking keeps it from being dropped. */
export const recallAnswer = (id: string, day: string): Query<string | undefined> =>
  query((sql) => sql<{ answer: string }>`UPDATE answers SET used_on = ${day} WHERE id = ${id} RETURNING answer`).pipe(
    Effect.map(([row]) => row?.answer),
  )

export const saveAnswer = (id: string, answer: string, day: string): Query<unknown> =>
  query((sql) => sql`INSERT INTO answers ${sql.insert({ id, answer, used_on: day })} ON CONFLICT DO NOTHING`)

export const dropAnswersBefore = (day: string): Query<unknown> =>
  query((sql) => sql`DELETE FROM answers WHERE used_on < ${day}`)
