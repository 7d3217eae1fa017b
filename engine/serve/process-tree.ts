import { execFileSync, spawn, spawnSync } from "node:child_process"
import fs from "node:fs"
import * as Effect from "effect/Effect"

// Ending a command with all that it started. Its process must lead a group of its own.

interface Process {
  readonly id: number
  readonly parent: number
  readonly group: number
  /** In the system's ticks. Known on Linux alone. */
  readonly birth: number
}

/** A daemon leaves both its parent and its group, but keeps its environment. */
export const MARK = "CURBCUT_SERVE_ID"

/** Between SIGTERM and SIGKILL. Curbcut itself has ten seconds to stop. */
const GRACE_SECONDS = 4

/** Lines of an id, a state, a parent and a group. Slim Linux images have no `ps`. */
function processTable(): Array<string> {
  if (process.platform !== "linux")
    return execFileSync("ps", ["-A", "-o", "pid=,state=,ppid=,pgid="], { encoding: "utf8" }).split("\n")
  return fs.readdirSync("/proc").flatMap((name) => {
    try {
      return /^\d+$/.test(name) ? [fs.readFileSync(`/proc/${name}/stat`, "utf8").replace(/\(.*\) /s, "")] : []
    } catch {
      // It has ended since the listing.
      return []
    }
  })
}

function livingProcesses(): Array<Process> {
  return processTable().flatMap((line) => {
    const [id, state = "Z", parent, group, ...rest] = line.trim().split(/\s+/)
    return state.startsWith("Z")
      ? []
      : [{ id: Number(id), parent: Number(parent), group: Number(group), birth: Number(rest[16]) }]
  })
}

function bears(mark: string, { id }: Process): boolean {
  try {
    return fs.readFileSync(`/proc/${id}/environ`).includes(`${MARK}=${mark}`)
  } catch {
    // It has ended, or is another user's.
    return false
  }
}

/** The groups of the daemons that have the mark. A daemon is younger than this process, and its adopter is not. */
function groupsOfDaemons(mark: string): Array<number> {
  const all = livingProcesses()
  const own = all.find(({ id }) => id === process.pid)?.birth ?? NaN
  const younger = all.filter(({ birth }) => birth > own)
  const orphans = younger.filter(({ parent }) => !younger.some(({ id }) => id === parent))
  return orphans.filter((each) => bears(mark, each)).map(({ group }) => group)
}

/** Those of the `groups` that have a member, and the groups that task runners and watchers below them have made. */
function withOffshoots(groups: ReadonlySet<number>): Set<number> {
  const all = livingProcesses()
  const members = new Set(all.filter(({ group }) => groups.has(group)))
  for (const member of members) {
    for (const other of all) if (other.parent === member.id || other.group === member.group) members.add(other)
  }
  return new Set(members.values().map(({ group }) => group))
}

function signalAll(groups: ReadonlySet<number>, signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, signal)
    } catch {
      // Its last member has just ended.
    }
  }
}

export const endTree = Effect.fnUntraced(function* (leader: number, mark: string): Effect.fn.Return<void> {
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"])
  let groups = withOffshoots(new Set([leader, ...groupsOfDaemons(mark)]))
  for (const [signal, seconds] of [["SIGTERM", GRACE_SECONDS] as const, ["SIGKILL", 1] as const]) {
    signalAll(groups, signal)
    for (let tenths = 0; groups.size > 0 && tenths < seconds * 10; tenths++) {
      yield* Effect.sleep(100)
      groups = withOffshoots(groups)
    }
  }
})

const WATCHDOG = `read -r _; kill -TERM "-$1" && sleep ${GRACE_SECONDS} && kill -KILL "-$1"`

/**
 * Has the group ended even if this process is killed outright: a shell waits for the pipe from here to close. Gives a
 * way to call it off.
 */
export function endGroupAfterDeath(leader: number): () => void {
  if (process.platform === "win32") return () => {}
  const words = ["-c", WATCHDOG, "curbcut-watchdog", String(leader)]
  const watchdog = spawn("/bin/sh", words, { detached: true, stdio: ["pipe", "ignore", "ignore"] })
  return () => void watchdog.kill("SIGKILL")
}
