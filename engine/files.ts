import { randomBytes } from "node:crypto"
import fs from "node:fs/promises"
import path from "node:path"
import { CurbcutError, messageOf } from "./errors.ts"

/** The name of a file that is still being written. Only a kill leaves one behind. */
export const DRAFT = /^\.curbcut-[\da-f]{12}\.tmp$/

/**
 * Replaces a file whole or not at all, and makes its folder if need be. The file keeps its owner, and its permissions
 * unless `mode` is given. A link to it stays a link.
 *
 * Not by write-file-atomic, which takes a short write for a whole one: on a full disk it puts half a file in place.
 */
export async function writeWhole(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true })
  const target = await fs.realpath(file).catch(() => file)
  const old = await fs.stat(target).catch(() => undefined)
  const permissions = mode ?? old?.mode
  const draft = path.join(path.dirname(target), `.curbcut-${randomBytes(6).toString("hex")}.tmp`)
  try {
    await fs.writeFile(draft, content, { flag: "wx", mode: permissions, flush: true })
    // Only root may give a file away, and some file systems have neither owners nor permissions.
    if (old) await fs.chown(draft, old.uid, old.gid).catch(() => {})
    if (permissions !== undefined) await fs.chmod(draft, permissions).catch(() => {})
    await fs.rename(draft, target)
  } catch (error) {
    await fs.rm(draft, { force: true })
    throw error
  }
}

/** Whether a write failed for want of room: on the disk, in a quota, or under `ulimit -f`. */
export const isOutOfSpace = (error: unknown): boolean =>
  ["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException | undefined)?.code ?? "")

export function cannotWrite(place: string, cause: unknown): CurbcutError {
  const advice = isOutOfSpace(cause) ? ' Free some space. "curbcut resume" then continues an unfinished run.' : ""
  return new CurbcutError({ message: `Cannot write to ${place}: ${messageOf(cause)}.${advice}`, cause })
}
