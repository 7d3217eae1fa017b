import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"
import { isShared, STATE_FOLDER } from "../store/location.ts"
import { textFlag } from "./flags.ts"

export const storeInputs = {
  store: textFlag("store", "URL", "A PostgreSQL database in place of ./.curbcut. By default, CURBCUT_STORE"),
}

interface StoreInputs {
  readonly store?: string | undefined
}

/** It may hold a password, so no message quotes it. */
const MALFORMED =
  "takes an address such as postgres://user@host:5432/database. A password in it must be percent-encoded, or give it in PGPASSWORD."

/** An unescaped `/`, `?` or `#` in a password would make the rest of it a part of the address that is shown. */
function isSound(address: string): boolean {
  const url = URL.parse(address)
  if (!url || !isShared(address)) return false
  const names = [...url.searchParams.keys()].join("")
  return !(url.pathname + names).includes("@") && !address.includes("#")
}

/** The database that the flag or the environment names, if either does. */
export function sharedStoreOf({ store }: StoreInputs): Effect.Effect<string | undefined, CurbcutError> {
  const address = (store ?? process.env["CURBCUT_STORE"])?.trim() || undefined
  if (address === undefined || isSound(address)) return Effect.succeed(address)
  return Effect.fail(new CurbcutError({ message: `${store === undefined ? "CURBCUT_STORE" : "--store"} ${MALFORMED}` }))
}

/** That database, or else the state folder. */
export const storeOf = (inputs: StoreInputs): Effect.Effect<string, CurbcutError> =>
  Effect.map(sharedStoreOf(inputs), (address) => address ?? path.resolve(STATE_FOLDER))
