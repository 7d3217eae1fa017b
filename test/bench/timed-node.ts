import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"

interface Options {
  readonly cwd: string
  readonly env?: Readonly<Record<string, string>>
  /** The exit codes of a process that did its work. */
  readonly exits?: ReadonlyArray<number>
}

/** The seconds that a whole Node process takes, from its start to its end. */
export async function timeNode(parameters: ReadonlyArray<string>, { cwd, env, exits = [0] }: Options): Promise<number> {
  const started = performance.now()
  const child = spawn(process.execPath, parameters, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  })
  const [[code, signal], errors] = await Promise.all([once(child, "close"), text(child.stderr)])
  const seconds = (performance.now() - started) / 1000
  if (!exits.includes(code)) throw new Error(`"node ${parameters.join(" ")}" ended with ${signal ?? code}:\n${errors}`)
  return seconds
}
