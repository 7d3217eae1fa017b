import { hash } from "node:crypto"

/** A short id that depends on its parts alone. */
export const idOf = (...parts: ReadonlyArray<string | number>): string =>
  hash("sha256", JSON.stringify(parts)).slice(0, 16)

export { byText } from "../schemas/order.ts"
