import * as PgClient from "@effect/sql-pg/PgClient"
import * as PgTypes from "@effect/sql-pg/PgTypes"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import * as Result from "effect/Result"
import { SqlClient } from "effect/sql/SqlClient"
import { CurbcutError } from "../errors.ts"
import type { Database } from "./database.ts"
import type { Fault } from "./faults.ts"
import { faultOfLease, HEARTBEAT, lease } from "./lease.ts"
import { withoutPassword } from "./location.ts"

/** The tables have plain names, such as `migrations`, so they are kept apart from an application's own. */
const SCHEMA = "curbcut"
/** An advisory lock is known by a number. This one is "curb" in ASCII. */
const MIGRATION_LOCK = 0x63757262
/** The most that PostgreSQL holds in one field. The client's own limit, 16 MiB, is less than a large run's results. */
const LARGEST_ROW = 2 ** 30
/** PostgreSQL allows 100 by default. A visit needs one for milliseconds, so a few serve any concurrency. */
const MOST_CONNECTIONS = 4

/** Counts and sums are 64-bit integers, which SQLite's client gives as numbers and this one as `bigint`. */
function typesLikeSqlite(): PgTypes.Registry {
  const types = PgTypes.makeRegistry()
  types.register<number | bigint>(PgTypes.OID.int8, {
    decode: (bytes) => Result.succeed(Number(Buffer.from(bytes).readBigInt64BE())),
    encode(value) {
      const bytes = Buffer.alloc(8)
      bytes.writeBigInt64BE(BigInt(value))
      return Result.succeed(bytes)
    },
  })
  return types
}

function clientOf(address: string): Database["client"] {
  const fault = faultOfLease()
  if (fault !== undefined) return Layer.effect(SqlClient, Effect.fail(new CurbcutError({ message: fault })))
  const { password, searchParams } = new URL(address)
  const fallback = password === "" && !searchParams.has("password") ? process.env["PGPASSWORD"] : undefined
  return PgClient.layer({
    url: Redacted.make(address),
    password: fallback ? Redacted.make(fallback) : undefined,
    applicationName: "curbcut",
    startupParameters: { search_path: SCHEMA },
    types: typesLikeSqlite(),
    maxConnections: MOST_CONNECTIONS,
    maxMessageSize: LARGEST_ROW,
    keepAlive: "10 seconds",
  }).pipe(
    Layer.catch(({ message }) => {
      const error = new CurbcutError({ message: `The store's address cannot be used. ${message}.` })
      return Layer.effect(SqlClient, Effect.fail(error))
    }),
  )
}

/** Several processes may find the database empty at once. One makes the tables, and the others wait. */
const prepare: Database["prepare"] = (migrate) =>
  SqlClient.use((sql) =>
    Effect.gen(function* () {
      yield* sql`SET LOCAL idle_in_transaction_session_timeout = '1min'`
      yield* sql`SELECT 1 FROM pg_advisory_xact_lock(${MIGRATION_LOCK})`
      // `IF NOT EXISTS` would ask for the right to create, which a role that has been given the schema need not have.
      const found = yield* sql`SELECT 1 FROM pg_namespace WHERE nspname = ${SCHEMA}`
      if (found.length === 0) yield* sql`CREATE SCHEMA ${sql(SCHEMA)}`
      yield* migrate
    }).pipe(sql.withTransaction),
  )

function adviceOn({ kind, error }: Fault): string {
  if (kind === "AuthenticationError") return "Check the user, and give the password in the address or in PGPASSWORD."
  if (kind === "AuthorizationError") return `The user must own the schema "${SCHEMA}", or be allowed to create it.`
  if (error.code === "3D000") return "Create the database first. Curbcut makes its own tables."
  if (error.code === "53100") return 'Free some space on the server. "curbcut resume" then continues an unfinished run.'
  return 'Check that PostgreSQL runs there, and can be reached. "curbcut resume" then continues an unfinished run.'
}

export const postgres = (address: string): Database => ({
  name: withoutPassword(address),
  client: clientOf(address),
  prepare,
  queue: { pollInterval: 100, lockRefreshInterval: HEARTBEAT, lockExpiration: lease() },
  adviceOn,
})
