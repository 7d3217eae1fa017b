import fs from "node:fs"
import os from "node:os"

// Which process works on a run. An id alone would not do: in containers and after a restart, ids come round again.

/** When the process began, where the system tells (field 22 of `stat`, after a name that may hold spaces). */
function birthOf(pid: number): string {
  if (process.platform !== "linux") return ""
  const [state, ...fields] = fs
    .readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /s, "")
    .split(" ")
  return state === "Z" ? "dead" : (fields[18] ?? "")
}

export const ownerOf = (pid: number): string => `${pid} ${birthOf(pid)} ${os.hostname()}`

export function isAlive(owner: string): boolean {
  const pid = parseInt(owner)
  try {
    return pid !== process.pid && process.kill(pid, 0) && ownerOf(pid) === owner
  } catch {
    return false
  }
}

const hostOf = (owner: string): string => owner.split(" ").slice(2).join(" ")

/** Whether a run's process is alive. Of one on another machine, only its heartbeat can tell. */
export function isGoing({ owner, isFresh = false }: { readonly owner?: string; readonly isFresh?: boolean }): boolean {
  if (owner === undefined) return false
  return hostOf(owner) === os.hostname() ? isAlive(owner) : isFresh
}

export function describeOwner(owner: string): string {
  return `process ${parseInt(owner)}${hostOf(owner) === os.hostname() ? "" : ` on ${hostOf(owner)}`}`
}
