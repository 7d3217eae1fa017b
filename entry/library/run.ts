import { fork, type ChildProcess } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import { fileURLToPath } from "node:url"
import { EXIT, exitCode } from "../../schemas/exit-code.ts"
import { FOR_LIBRARY } from "../for-library.ts"
import { CurbcutError, RecipeError } from "./errors.ts"
import type { Finished, RecipeInput, RunOptions } from "./options.ts"
import type { Ending, Reply, Request } from "./protocol.ts"

// A run has a process of its own. Playwright and the HTTP client change globals as they load, a plugin may throw from
// a timer, and the engine reads the working folder and the environment: none of that reaches the caller.

export const pathOf = (file: string | URL): string => (file instanceof URL ? fileURLToPath(file) : file)

function start({ cwd, env }: RunOptions): ChildProcess {
  if (cwd !== undefined && !fs.statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new CurbcutError(`There is no folder ${cwd}. Give one that exists as cwd, or leave cwd out.`)
  // The build puts the executable beside the library.
  return fork(new URL("curbcut.js", import.meta.url), [FOR_LIBRARY], {
    cwd,
    env: { ...process.env, ...env },
    execArgv: [],
    stdio: ["ignore", 2, 2, "ipc"],
    // Ctrl-C is then the caller's to handle, and the run outlives a killed caller long enough to close its browser.
    detached: process.platform !== "win32",
  })
}

function finishedOf(ending: Ending): Finished {
  if ("failure" in ending)
    throw ending.problems ? new RecipeError(ending.failure, ending.problems) : new CurbcutError(ending.failure)
  const { results, files } = ending.finished
  const code = exitCode(results)
  if (code === EXIT.error) throw new CurbcutError(results.error ?? "The run failed.", results)
  return { passed: code === EXIT.passed, exitCode: code, results, files }
}

/**
 * Runs a recipe as `curbcut run` does. A failed gate and an incomplete audit are results: look at `passed`. It rejects
 * with a `RecipeError` or a `CurbcutError` where the command would exit with 1.
 */
export async function run(recipe: RecipeInput, options: RunOptions = {}): Promise<Finished> {
  const { signal, onProgress, onNotice, cwd: _cwd, env: _env, ...flags } = options
  signal?.throwIfAborted()
  const request: Request = { ...flags, recipe: recipe instanceof URL ? pathOf(recipe) : recipe }
  // What cannot be sent is refused before there is a process to stop.
  const message = JSON.stringify(request)
  const child = start(options)
  let ending: Ending | undefined
  let stopped: { readonly reason: unknown } | undefined

  function stop(reason: unknown): void {
    stopped ??= { reason }
    if (child.connected) child.disconnect()
  }

  function hear(reply: Reply): void {
    if (stopped) return
    try {
      if ("progress" in reply) onProgress?.(reply.progress)
      else if ("notice" in reply) onNotice?.(reply.notice)
      else ending = reply
    } catch (error) {
      stop(error)
    }
  }

  const onAbort = (): void => stop(signal?.reason)
  signal?.addEventListener("abort", onAbort)
  // A request that does not arrive shows as an exit with no ending.
  child.on("message", hear).send(message, () => {})
  try {
    // The last reply may be read after the exit, but not after the channel has closed.
    await Promise.all([once(child, "exit"), once(child, "disconnect")])
  } finally {
    signal?.removeEventListener("abort", onAbort)
  }
  if (stopped) throw stopped.reason
  if (ending) return finishedOf(ending)
  const cause = child.signalCode ?? `exit code ${child.exitCode}`
  throw new CurbcutError(`The run's process ended early, with ${cause}. Standard error has whatever it said.`)
}
