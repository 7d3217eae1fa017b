import type * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type * as PersistedQueue from "effect/persistence/PersistedQueue"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import type { CurbcutError } from "../errors.ts"
import type { Fault } from "./faults.ts"

/** All that differs between SQLite and PostgreSQL, besides a few words of SQL. */
export interface Database {
  /** For messages. */
  readonly name: string
  readonly client: Layer.Layer<SqlClient, CurbcutError>
  /** Runs the migrations, with what must come before them. */
  readonly prepare: <E>(migrate: Effect.Effect<void, E, SqlClient>) => Effect.Effect<void, E | SqlError, SqlClient>
  readonly queue: Parameters<typeof PersistedQueue.layerStorageSql>[0]
  readonly adviceOn: (fault: Fault) => string
}
