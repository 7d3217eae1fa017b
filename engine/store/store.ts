import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Option from "effect/Option"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import { SqlClient } from "effect/sql/SqlClient"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { CurbcutError } from "../errors.ts"
import type { Database } from "./database.ts"
import { isPostgres } from "./dialect.ts"
import { describe, faultIn, isPassing } from "./faults.ts"
import { lease } from "./lease.ts"
import { isShared } from "./location.ts"
import { migrate, QUEUE_TABLE } from "./migrations.ts"
import { makePatience, Patience, patiently, type Waiting } from "./patience.ts"
import { sqlite } from "./sqlite.ts"

export { storeFile } from "./location.ts"
export { QUEUE_TABLE }

/** What the functions of this folder need. */
export type Store = SqlClient | PersistedQueue.PersistedQueueFactory
/** A query. A store that breaks ends the command, so `withStore` reports the fault and no caller handles it. */
export type Query<A> = Effect.Effect<A, never, Store>

type Around = <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R | Store>

export const isSharedStore: Query<boolean> = SqlClient.useSync(isPostgres)

/** Outlasts a restart of PostgreSQL. Within a transaction it is the whole that is tried again. */
const retrying = <A, E, R>(sql: SqlClient, effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  isPostgres(sql)
    ? Effect.contextWith((context: Context.Context<never>) =>
        Option.isSome(Context.getOption(context, sql.transactionService)) ? effect : patiently(effect),
      )
    : effect

export const query = <A, R>(
  ask: (sql: SqlClient) => Effect.Effect<A, SqlError, R>,
): Effect.Effect<A, never, R | Store> => SqlClient.use((sql) => retrying(sql, Effect.orDie(ask(sql))))

/** A frozen process would hold its locks for ever, so PostgreSQL ends a transaction that is silent for so long. */
const transactionOf = (silence: () => number): Around =>
  ((effect) =>
    SqlClient.use((sql) => {
      const limit: Effect.Effect<unknown, SqlError> = isPostgres(sql)
        ? sql`SELECT set_config('idle_in_transaction_session_timeout', ${String(silence())}, true)`
        : Effect.void
      return retrying(sql, Effect.catchIf(sql.withTransaction(Effect.andThen(limit, effect)), isSqlError, Effect.die))
    })) as Around

/** On PostgreSQL it may be run more than once, and others run beside it. */
export const transaction: Around = transactionOf(lease)

/** For one that computes at length between its statements. */
export const slowTransaction: Around = transactionOf(() => 10 * 60_000)

function open(database: Database, { waitsForEver }: Waiting): Layer.Layer<Store, CurbcutError> {
  const prepare = database.prepare(migrate).pipe(Effect.catchTag(["SqlError", "MigrationError"], Effect.die))
  return PersistedQueue.layer.pipe(
    Layer.provide(PersistedQueue.layerStorageSql({ ...database.queue, tableName: QUEUE_TABLE })),
    // Any other command is told at once of an address where nothing answers.
    Layer.provide(Layer.effectDiscard(waitsForEver ? patiently(prepare) : prepare)),
    Layer.provideMerge(database.client),
  )
}

/** Where the queue cannot claim a task, it only logs that and tries again, for ever. Here a lasting fault ends the work. */
const endingOnQueueFault = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(Deferred.make<never>(), (broken) => {
    const listener = Logger.make(({ cause }) => {
      if (faultIn(cause) && !isPassing(cause)) Deferred.doneUnsafe(broken, Effect.die(Cause.squash(cause)))
    })
    return Effect.raceFirst(Effect.provide(effect, Logger.layer([listener])), Deferred.await(broken))
  })

const databaseAt = (location: string): Effect.Effect<Database> =>
  isShared(location)
    ? Effect.promise(async () => (await import("./postgres.ts")).postgres(location))
    : Effect.sync(() => sqlite(location))

/** Runs an effect on the store at `location`: a folder, which is made if need be, or a PostgreSQL address. */
export const withStore =
  (location: string, waiting: Waiting = {}) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E | CurbcutError, Exclude<R, Store>> =>
    Effect.flatMap(databaseAt(location), (database) =>
      effect.pipe(
        Effect.provide(open(database, waiting)),
        Effect.provideService(Patience, makePatience(database.name, waiting)),
        endingOnQueueFault,
        Effect.catchCause((cause): Effect.Effect<never, E | CurbcutError> => {
          const fault = faultIn(cause)
          if (!fault) return Effect.failCause(cause)
          const message = `The store ${database.name} failed: ${describe(fault)}. ${database.adviceOn(fault)}`
          return Effect.fail(new CurbcutError({ message }))
        }),
      ),
    )
