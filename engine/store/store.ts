import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import fs from "node:fs"
import path from "node:path"
import { CurbcutError, messageOf } from "../errors.ts"
import { migrate } from "./migrations.ts"

/** What the functions of this folder need. */
export type Store = SqlClient | PersistedQueue.PersistedQueueFactory
/** A query. A store that breaks ends the command, so `withStore` reports the fault and no caller handles it. */
export type Query<A> = Effect.Effect<A, never, Store>

export const QUEUE_TABLE = "queue"

export const query = <A, R>(
  ask: (sql: SqlClient) => Effect.Effect<A, SqlError, R>,
): Effect.Effect<A, never, R | Store> => Effect.orDie(SqlClient.use(ask))

export const transaction = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | Store> =>
  SqlClient.use((sql) => sql.withTransaction(effect)).pipe(Effect.catchIf(isSqlError, Effect.die)) as Effect.Effect<
    A,
    E,
    R | Store
  >

export const storeFile = (folder: string): string => path.join(folder, "store.db")

function rootCause(error: unknown): unknown {
  const { cause, reason } = error as { cause?: unknown; reason?: unknown }
  const inner = reason ?? cause
  return typeof inner === "object" && inner !== null ? rootCause(inner) : error
}

const open = (folder: string): Layer.Layer<Store, CurbcutError> => {
  const prepare = Effect.try({
    try: () => {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
      fs.writeFileSync(path.join(folder, ".gitignore"), "*\n")
    },
    catch: (cause) => new CurbcutError({ message: `Cannot keep state in ${folder}: ${messageOf(cause)}`, cause }),
  })
  const configure = Effect.gen(function* () {
    // With a write-ahead log, this loses nothing when the process is killed, and spares a disk flush for each visit.
    yield* query((sql) => sql`PRAGMA synchronous = NORMAL`)
    yield* migrate.pipe(Effect.catchTag(["SqlError", "MigrationError"], Effect.die))
  })
  const client = Layer.orDie(SqliteClient.layer({ filename: storeFile(folder), busyTimeout: "30 seconds" }))
  const queue = Layer.provide(
    PersistedQueue.layer,
    Layer.orDie(PersistedQueue.layerStoreSql({ tableName: QUEUE_TABLE })),
  )
  return Layer.effectDiscard(configure).pipe(
    Layer.provideMerge(Layer.provideMerge(queue, client)),
    Layer.provide(Layer.effectDiscard(prepare)),
  )
}

/** Runs an effect on the store in `folder`, which is made if need be. */
export const withStore =
  (folder: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E | CurbcutError, Exclude<R, Store>> =>
    effect.pipe(
      Effect.provide(open(folder)),
      Effect.catchCause((cause): Effect.Effect<never, E | CurbcutError> => {
        const fault = rootCause(Cause.squash(cause) ?? {}) as { code?: string }
        if (fault.code !== "ERR_SQLITE_ERROR") return Effect.failCause(cause)
        const advice = "If the disk is full, free some space and resume. If the file is damaged, move it away."
        return Effect.fail(
          new CurbcutError({ message: `The store ${storeFile(folder)} failed: ${messageOf(fault)}. ${advice}` }),
        )
      }),
    )
