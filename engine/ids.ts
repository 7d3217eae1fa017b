import { hash } from "node:crypto"

/** For where a collision would be a wrong result. */
export const digestOf = (data: unknown): string =>
  hash("sha256", typeof data === "string" ? data : JSON.stringify(data))

/** A short id that depends on its parts alone. */
export const idOf = (...parts: ReadonlyArray<string | number>): string => digestOf(parts).slice(0, 16)
