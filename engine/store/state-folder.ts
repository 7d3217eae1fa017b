import * as Effect from "effect/Effect"
import fs from "node:fs"
import path from "node:path"
import { CurbcutError, messageOf } from "../errors.ts"
import { writeWhole } from "../files.ts"
import { isShared, withoutPassword } from "./location.ts"

const inFolder = (folder: string, act: () => Promise<void>): Effect.Effect<void, CurbcutError> =>
  Effect.tryPromise({
    try: act,
    catch: (cause) => new CurbcutError({ message: `Cannot keep state in ${folder}: ${messageOf(cause)}`, cause }),
  })

export const makeStateFolder = (folder: string): Effect.Effect<void, CurbcutError> =>
  inFolder(folder, async () => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    const ignore = path.join(folder, ".gitignore")
    if (!fs.existsSync(ignore)) await writeWhole(ignore, "*\n")
  })

const pointerIn = (folder: string): string => path.join(folder, "store-address")

/** Notes the store of a folder's latest run, so that `resume` needs no flag. The password is left out. */
export const rememberStore = (folder: string, location: string): Effect.Effect<void, CurbcutError> =>
  isShared(location)
    ? Effect.andThen(
        makeStateFolder(folder),
        inFolder(folder, () => writeWhole(pointerIn(folder), withoutPassword(location))),
      )
    : Effect.ignore(inFolder(folder, async () => fs.rmSync(pointerIn(folder), { force: true })))

export function rememberedStore(folder: string): string {
  const address = fs.existsSync(pointerIn(folder)) ? fs.readFileSync(pointerIn(folder), "utf8").trim() : ""
  return isShared(address) && URL.canParse(address) ? address : folder
}
