import * as Cause from "effect/Cause"
import { isSqlError, type SqlError } from "effect/sql/SqlError"
import { messageOf } from "../errors.ts"

/** An error, and each that lies beneath it. */
function chainOf(error: unknown): Array<object> {
  if (Cause.isCause(error)) return chainOf(Cause.squash(error))
  if (typeof error !== "object" || error === null) return []
  const { cause, reason } = error as { cause?: unknown; reason?: unknown }
  return [error, ...chainOf(reason ?? cause)]
}

export interface Fault {
  readonly kind: SqlError["reason"]["_tag"] | undefined
  /** The driver's own error. `code` is PostgreSQL's SQLSTATE or Node's code, and `errcode` SQLite's result code. */
  readonly error: Error & { readonly code?: string; readonly errcode?: number }
}

/** The database's fault in a cause, if that is what it is. */
export function faultIn(cause: Cause.Cause<unknown>): Fault | undefined {
  const chain = chainOf(cause)
  const error = chain.at(-1) as Fault["error"] | undefined
  const kind = chain.find(isSqlError)?.reason._tag
  return error && (kind !== undefined || error.code === "ERR_SQLITE_ERROR") ? { kind, error } : undefined
}

/** Where a name has several addresses, Node's error for a refused connection has a code and no message. */
export const describe = ({ error }: Fault): string => messageOf(error) || String(error.code)

/**
 * A shutdown or a start, too many connections, a deadlock, a session that sat idle in a transaction, and a standby
 * that has yet to take over: https://www.postgresql.org/docs/current/errcodes-appendix.html
 */
const PASSING = new Set(["57P01", "57P02", "57P03", "53300", "40001", "40P01", "25P03", "25006"])

/** Whether the same statement may well succeed later. No fault of SQLite is such. */
export function isPassing(cause: Cause.Cause<unknown>): boolean {
  const fault = faultIn(cause)
  if (!fault || fault.error.code === "ERR_SQLITE_ERROR") return false
  return fault.kind === "ConnectionError" || PASSING.has(fault.error.code ?? "")
}
