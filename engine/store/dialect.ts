import type { SqlClient } from "effect/sql/SqlClient"
import type { Fragment } from "effect/sql/Statement"

// The words of SQL that the two databases spell differently.

export const isPostgres = (sql: SqlClient): boolean => sql.onDialectOrElse({ pg: () => true, orElse: () => false })

/** The type of a column of bytes. */
export const blob = (sql: SqlClient): Fragment => sql.literal(isPostgres(sql) ? "BYTEA" : "BLOB")

/** In milliseconds, by the database's clock, since those of the machines need not agree. */
export const now = (sql: SqlClient): Fragment =>
  sql.literal(
    isPostgres(sql) ? "(EXTRACT(EPOCH FROM clock_timestamp())::float8 * 1000)" : "(unixepoch('subsec') * 1000)",
  )
