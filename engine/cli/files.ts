import { findPackageJSON } from "node:module"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError, messageOf } from "../errors.ts"

/** A file or folder that ships in Curbcut's package. */
export function packaged(name: string): string {
  const manifest = findPackageJSON(import.meta.url)
  if (manifest === undefined)
    throw new Error(`There is no package.json above ${import.meta.url}. Install Curbcut again.`)
  return path.join(path.dirname(manifest), name)
}

/** Works on files. `aim` completes "Could not ...", for when the system refuses. */
export function withFiles<A>(aim: string, act: () => A): Effect.Effect<A, CurbcutError> {
  return Effect.try({
    try: act,
    catch: (cause) =>
      new CurbcutError({
        message: `Could not ${aim}: ${messageOf(cause)}. Check the path, its permissions and the free space.`,
        cause,
      }),
  })
}
