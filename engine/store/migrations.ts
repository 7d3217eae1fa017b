import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import * as Migrator from "effect/sql/Migrator"
import { SqlClient } from "effect/sql/SqlClient"
import { CurbcutError } from "../errors.ts"
import { blob, isPostgres } from "./dialect.ts"

export const QUEUE_TABLE = "queue"

// The store's format is the number of its last migration. A released migration is never edited: add the next one.

const create = Effect.gen(function* () {
  const sql = yield* SqlClient
  yield* sql`CREATE TABLE runs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, started_at TEXT NOT NULL, source TEXT NOT NULL, fingerprint TEXT NOT NULL,
    out_folder TEXT NOT NULL, owner TEXT, remarks TEXT, round INTEGER NOT NULL, expected INTEGER NOT NULL, note TEXT,
    formats TEXT NOT NULL, summary TEXT, home TEXT NOT NULL, no_work INTEGER NOT NULL, browser TEXT,
    seen_at DOUBLE PRECISION
  )`
  // Apart from the runs, so that listing those reads none of this.
  yield* sql`CREATE TABLE results (run TEXT PRIMARY KEY, gzip ${blob(sql)} NOT NULL)`
  yield* sql`CREATE TABLE pages (
    run TEXT NOT NULL, id TEXT NOT NULL, page TEXT NOT NULL, PRIMARY KEY (run, id)
  )`
  yield* sql`CREATE TABLE visits (
    run TEXT NOT NULL, id TEXT NOT NULL, round INTEGER NOT NULL, page TEXT, status TEXT NOT NULL, leads TEXT,
    openings TEXT, record TEXT, lone_starts INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (run, id)
  )`
  yield* sql`CREATE INDEX visits_by_status ON visits (run, status)`
  yield* sql`CREATE INDEX visits_by_page ON visits (run, page)`
  yield* sql`CREATE TABLE evidence (
    run TEXT NOT NULL, defect TEXT NOT NULL, evidence TEXT NOT NULL, PRIMARY KEY (run, defect)
  )`
  yield* sql`CREATE TABLE schedules (recipe TEXT PRIMARY KEY, standing TEXT NOT NULL)`
  yield* sql`CREATE TABLE logins (
    run TEXT NOT NULL, user_name TEXT NOT NULL, failures INTEGER NOT NULL, PRIMARY KEY (run, user_name)
  )`
  yield* sql`CREATE TABLE orders (
    run TEXT PRIMARY KEY, data TEXT NOT NULL, next_turn DOUBLE PRECISION NOT NULL DEFAULT 0
  )`
  yield* sql`CREATE TABLE workers (
    run TEXT NOT NULL, worker TEXT NOT NULL, refusal TEXT, seen_at DOUBLE PRECISION NOT NULL, PRIMARY KEY (run, worker)
  )`
  yield* sql`CREATE TABLE locks (
    run TEXT NOT NULL, name TEXT NOT NULL, holder TEXT NOT NULL, seen_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (run, name)
  )`
  // A round's tasks share one time there. The queue's own index ends at that, so each take would sort the whole round.
  if (isPostgres(sql)) {
    yield* sql`CREATE INDEX queue_in_order ON ${sql(QUEUE_TABLE)} (queue_name, visible_at, sequence) WHERE state = 'pending'`
  }
  yield* sql`CREATE TABLE files (
    run TEXT NOT NULL, name TEXT NOT NULL, bytes ${blob(sql)} NOT NULL, PRIMARY KEY (run, name)
  )`
  yield* sql`CREATE TABLE spending (
    id TEXT PRIMARY KEY, run TEXT NOT NULL, holder TEXT NOT NULL, day TEXT NOT NULL, step TEXT NOT NULL,
    model TEXT NOT NULL, reserved INTEGER NOT NULL, calls INTEGER NOT NULL, input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL, pending_tokens INTEGER NOT NULL
  )`
  yield* sql`CREATE TABLE spending_turn (id INTEGER PRIMARY KEY)`
  yield* sql`CREATE TABLE answers (id TEXT PRIMARY KEY, answer TEXT NOT NULL, used_on TEXT NOT NULL)`
})

const MIGRATIONS = { "1_create": create }

export const migrate = Effect.gen(function* () {
  const sql = yield* SqlClient
  yield* Effect.scoped(Layer.build(PersistedQueue.layerMigrationsSql({ tableName: QUEUE_TABLE })))
  yield* Migrator.make({})({ loader: Migrator.fromRecord(MIGRATIONS), table: "migrations" })
  const [latest] = yield* sql<{ format: number }>`SELECT MAX(migration_id) AS format FROM migrations`
  if ((latest?.format ?? 0) > Object.keys(MIGRATIONS).length) {
    return yield* new CurbcutError({ message: "A newer Curbcut wrote this store. Upgrade Curbcut." })
  }
})
