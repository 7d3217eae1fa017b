import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import fs from "node:fs"
import path from "node:path"
import { CurbcutError, messageOf } from "../errors.ts"
import { writeWhole } from "../files.ts"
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

/** By SQLite's primary result code, the low byte of an extended one: https://sqlite.org/rescode.html */
const FAULTS = { busy: 5, readOnly: 8, io: 10, full: 13, cannotOpen: 14 }

function adviceOn(code: number, folder: string): string {
  switch (code & 0xff) {
    case FAULTS.busy:
      return 'Another process holds it. Let that finish, and run "curbcut resume".'
    case FAULTS.readOnly:
    case FAULTS.cannotOpen:
      return `Check that ${folder} can be written to.`
    case FAULTS.io:
    case FAULTS.full:
      return 'The disk may be full. Free some space. "curbcut resume" then continues an unfinished run.'
    default:
      return `It may be damaged. Move ${folder} away, and run again: it holds only checkpoints and the history of runs.`
  }
}

const open = (folder: string): Layer.Layer<Store, CurbcutError> => {
  const prepare = Effect.tryPromise({
    try: async () => {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
      const ignore = path.join(folder, ".gitignore")
      if (!fs.existsSync(ignore)) await writeWhole(ignore, "*\n")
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

function sqliteFaultIn(cause: Cause.Cause<unknown>): (Error & { readonly errcode?: number }) | undefined {
  const fault = rootCause(Cause.squash(cause) ?? {}) as Error & { code?: string }
  return fault.code === "ERR_SQLITE_ERROR" ? fault : undefined
}

/** Where the queue cannot claim a task, it only logs that and tries again, for ever. Here such a fault ends the work. */
const endingOnQueueFault = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(Deferred.make<never>(), (broken) => {
    const listener = Logger.make(({ cause }) => {
      const fault = sqliteFaultIn(cause)
      if (fault) Deferred.doneUnsafe(broken, Effect.die(fault))
    })
    return Effect.raceFirst(Effect.provide(effect, Logger.layer([listener])), Deferred.await(broken))
  })

/** Runs an effect on the store in `folder`, which is made if need be. */
export const withStore =
  (folder: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E | CurbcutError, Exclude<R, Store>> =>
    effect.pipe(
      Effect.provide(open(folder)),
      endingOnQueueFault,
      Effect.catchCause((cause): Effect.Effect<never, E | CurbcutError> => {
        const fault = sqliteFaultIn(cause)
        if (!fault) return Effect.failCause(cause)
        const advice = adviceOn(fault.errcode ?? 0, folder)
        return Effect.fail(
          new CurbcutError({ message: `The store ${storeFile(folder)} failed: ${messageOf(fault)}. ${advice}` }),
        )
      }),
    )
