import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import { byText } from "../../schemas/order.ts"
import { Task, type Leads, type Openings, type Visited, type VisitRecord } from "../visit/task.ts"
import { saveEvidence, saveFile } from "./evidence.ts"
import { BATCH } from "./pages.ts"
import { query, QUEUE_TABLE, transaction, type Query, type Store } from "./store.ts"

// The queue has no counts and no end, so each task also has a row here, which gets its outcome.

/** Never reached: the worker gives a task up by itself, so that its failure is recorded like any other. */
const MAX_ATTEMPTS = 1_000_000

export const queueOf = (run: string): Query<PersistedQueue.PersistedQueue<Task>> =>
  PersistedQueue.make({ name: run, schema: Task, maxAttempts: MAX_ATTEMPTS })

export const enqueue = Effect.fnUntraced(function* (run: string, round: number, tasks: ReadonlyArray<Task>) {
  const queue = yield* queueOf(run)
  for (const batch of Arr.chunksOf(tasks, BATCH)) {
    const rows = Arr.map(batch, (task) => ({ run, id: task.id, round, page: task.page ?? null, status: "queued" }))
    yield* query((sql) => sql`INSERT INTO visits ${sql.insert(rows)}`)
    for (const task of batch) yield* Effect.orDie(queue.offer(task, { id: task.id }))
  }
})

/** Frees what a killed process had taken, which would otherwise wait out its lease. */
export const releaseTasks = (run: string): Query<unknown> =>
  query((sql) => sql`UPDATE ${sql(QUEUE_TABLE)} SET acquired_at = NULL, acquired_by = NULL WHERE queue_name = ${run}`)

/** A crash can fall between a visit's commit and the queue's acknowledgement, and the task then comes again. */
export const isQueued = (run: string, id: string): Query<boolean> =>
  query((sql) => sql`SELECT 1 FROM visits WHERE run = ${run} AND id = ${id} AND status = 'queued'`).pipe(
    Effect.map((rows) => rows.length > 0),
  )

export const hasQueued = (run: string): Query<boolean> =>
  query((sql) => sql`SELECT 1 FROM visits WHERE run = ${run} AND status = 'queued' LIMIT 1`).pipe(
    Effect.map((rows) => rows.length > 0),
  )

/** Adds to the times that a visit has begun with a process to itself, and gives the sum. */
export const countLoneStarts = (run: string, id: string, change: number): Query<number> =>
  query(
    (sql) => sql<{ lone_starts: number }>`
      UPDATE visits SET lone_starts = lone_starts + ${change} WHERE run = ${run} AND id = ${id} RETURNING lone_starts`,
  ).pipe(Effect.map(([row]) => row?.lone_starts ?? 0))

function saveOutcome(run: string, id: string, { record, leads, openings }: Visited): Query<boolean> {
  const isTroubled = record.views.some(({ status }) => status === "failed" || status === "partial")
  const row = {
    status: isTroubled ? "troubled" : "done",
    record: JSON.stringify(record),
    leads: JSON.stringify(leads) ?? null,
    openings: JSON.stringify(openings) ?? null,
  }
  return query(
    (sql) =>
      sql`UPDATE visits SET ${sql.update(row)} WHERE run = ${run} AND id = ${id} AND status = 'queued' RETURNING 1`,
  ).pipe(Effect.map((rows) => rows.length > 0))
}

export const saveExhibits = Effect.fnUntraced(function* (
  run: string,
  exhibits: Visited["exhibits"],
  otherFiles: Visited["files"] = [],
) {
  const files = [...otherFiles]
  for (const exhibit of exhibits.toSorted((a, b) => byText(a.defect, b.defect))) {
    // Each process takes its own look at a defect. The pictures must be those of the look that is kept.
    if (yield* saveEvidence(run, exhibit.defect, exhibit.evidence)) files.push(...exhibit.files)
  }
  for (const { name, bytes } of files.sort((a, b) => byText(a.name, b.name))) yield* saveFile(run, name, bytes)
})

/**
 * The checkpoint. False, with nothing kept, if the visit has an outcome already, as when a frozen worker wakes. Rows
 * that two visits may share are written in one order, so that they cannot deadlock.
 */
export const saveVisit = Effect.fnUntraced(function* (run: string, id: string, visited: Visited) {
  if (!(yield* saveOutcome(run, id, visited))) return false
  yield* saveExhibits(run, visited.exhibits, visited.files)
  return true
}, transaction)

export const countVisits = Effect.fnUntraced(function* (run: string) {
  const rows = yield* query(
    (sql) => sql<{ status: string; count: number }>`
      SELECT status, COUNT(*) AS count FROM visits WHERE run = ${run} GROUP BY status
      UNION ALL SELECT 'expected', expected FROM runs WHERE id = ${run}`,
  )
  const count = (...statuses: Array<string>): number =>
    rows.reduce((sum, row) => sum + (statuses.includes(row.status) ? row.count : 0), 0)
  const done = count("done", "troubled")
  return { done, total: done + count("queued", "expected"), troubled: count("troubled") }
})

export const pagesOfRound = (run: string, round: number): Query<Array<string>> =>
  query(
    (sql) =>
      sql<{
        page: string
      }>`SELECT DISTINCT page FROM visits WHERE run = ${run} AND round = ${round} AND page IS NOT NULL`,
  ).pipe(Effect.map((rows) => rows.map(({ page }) => page)))

/** Where a page's visits led, one entry for each of them. */
export const leadsOf = (run: string, page: string): Query<Array<Leads>> =>
  query(
    (sql) =>
      sql<{
        leads: string
      }>`SELECT leads FROM visits WHERE run = ${run} AND page = ${page} AND leads IS NOT NULL ORDER BY id`,
  ).pipe(Effect.map((rows) => rows.map(({ leads }) => JSON.parse(leads) as Leads)))

export const visitIds = (run: string): Query<Set<string>> =>
  query((sql) => sql<{ id: string }>`SELECT id FROM visits WHERE run = ${run}`).pipe(
    Effect.map((rows) => new Set(rows.map(({ id }) => id))),
  )

/** In batches, so that the text of all visits is never held at once. */
const streamOf = <A>(run: string, column: "record" | "openings"): Stream.Stream<A, never, Store> =>
  Stream.paginate("", (after) =>
    query(
      (sql) => sql<{ id: string; json: string }>`
        SELECT id, ${sql(column)} AS json FROM visits
        WHERE run = ${run} AND id > ${after} AND ${sql(column)} IS NOT NULL ORDER BY id LIMIT ${BATCH}`,
    ).pipe(
      Effect.map(
        (rows) => [rows.map(({ json }) => JSON.parse(json) as A), Option.fromUndefinedOr(rows.at(-1)?.id)] as const,
      ),
    ),
  )

export const recordsOf = (run: string): Stream.Stream<VisitRecord, never, Store> => streamOf(run, "record")

export const openingsOf = (run: string): Stream.Stream<Openings, never, Store> => streamOf(run, "openings")
