import fs from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError, messageOf } from "../errors.ts"
import { codeOf } from "../network/dial.ts"

/** By name, because a container may well keep its site in a top-level folder of its own, such as `/app`. */
const SYSTEM_FOLDERS = [
  ..."bin boot dev etc home lib lib32 lib64 media mnt opt proc root run sbin snap srv sys tmp usr var".split(" "),
  ..."Applications Library System Users Volumes private".split(" "),
  "Program Files",
  "Program Files (x86)",
  "ProgramData",
  "Windows",
]

export interface Root {
  /** The folder's real path. */
  readonly root: string
  /** What kind of folder it is, if it holds too much to be served whole. */
  readonly tooWide: string | undefined
}

/** Any page in a folder can read all the rest, so one that holds too much is refused, unless it is for one file. */
export const checkRoot = Effect.fnUntraced(function* (
  folder: string,
  isForOneFile: boolean,
): Effect.fn.Return<Root, CurbcutError> {
  const refuse = (why: string): CurbcutError => new CurbcutError({ message: `${folder} cannot be served: ${why}` })
  const { root, stats } = yield* Effect.tryPromise({
    try: async () => ({ root: await fs.realpath(folder), stats: await fs.stat(folder) }),
    catch: (cause) =>
      codeOf(cause) === "ENOENT"
        ? refuse('there is no such folder. Build the site first, or correct "site".')
        : refuse(messageOf(cause)),
  })
  if (!stats.isDirectory()) return yield* refuse('it is not a folder. Correct "site".')

  const kind = yield* Effect.promise(() => tooWide(root))
  if (kind === undefined || isForOneFile) return { root, tooWide: kind }
  return yield* refuse(`it is ${kind}, and a page could read all that is in it. Move the site to a folder of its own.`)
})

export async function tooWide(root: string): Promise<string | undefined> {
  const top = path.parse(root).root
  if (root === top) return "the root of the file system"
  // By real path, since /tmp and /etc are links on macOS, as /bin is on Linux.
  const isRoot = async (folder: string): Promise<boolean> => root === (await fs.realpath(folder).catch(() => folder))
  if (await isRoot(os.homedir())) return "your home folder"
  const matches = await Promise.all(SYSTEM_FOLDERS.map((name) => isRoot(path.join(top, name))))
  return matches.includes(true) ? "a system folder" : undefined
}
