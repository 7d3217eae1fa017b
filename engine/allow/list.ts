import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { CurbcutError, messageOf } from "../errors.ts"
import { writeWhole } from "../files.ts"

// What a person has allowed assistants to do. Only `curbcut allow` writes it.

const AllowList = Schema.Struct({
  format: Schema.Literal(1),
  origins: Schema.Array(Schema.String),
  /** `file` is a real path, and `digest` is of all that the recipe brings in. */
  recipes: Schema.Array(Schema.Struct({ file: Schema.String, digest: Schema.String })),
})
export type AllowList = typeof AllowList.Type

export const NOTHING_ALLOWED: AllowList = { format: 1, origins: [], recipes: [] }

export function listFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env
  // A relative one would lie in the working folder, and the XDG specification says to ignore it.
  const given = [XDG_CONFIG_HOME, APPDATA].find((folder) => folder !== undefined && path.isAbsolute(folder))
  return path.join(given ?? path.join(os.homedir(), ".config"), "curbcut", "allowed.json")
}

export const readList: Effect.Effect<AllowList, CurbcutError> = Effect.try({
  try() {
    if (!fs.existsSync(listFile())) return NOTHING_ALLOWED
    return Schema.decodeUnknownSync(AllowList)(JSON.parse(new TextDecoder().decode(fs.readFileSync(listFile()))))
  },
  catch: (cause) =>
    new CurbcutError({
      message: `The list ${listFile()} cannot be read: ${messageOf(cause)}. Mend it, or delete it and run "curbcut allow" again.`,
    }),
})

/** Reads the list anew, since a question may have stood on the screen for long. */
export const changeList = Effect.fnUntraced(function* (change: (list: AllowList) => AllowList) {
  const text = `${JSON.stringify(change(yield* readList), null, 2)}\n`
  yield* Effect.tryPromise({
    try: () => writeWhole(listFile(), text, 0o600),
    catch: (cause) => new CurbcutError({ message: `Cannot write to ${listFile()}: ${messageOf(cause)}.` }),
  })
})
