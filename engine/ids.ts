import { hash } from "node:crypto"

/** A short id that depends on its parts alone. */
export const idOf = (...parts: ReadonlyArray<string | number>): string =>
  hash("sha256", JSON.stringify(parts)).slice(0, 16)

/** Orders text the same way in every locale. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
