import { spawn, type SpawnOptions } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import fs from "node:fs"

// How a step talks to GitHub's runner: https://docs.github.com/actions/reference/workflows-and-actions/workflow-commands

export const variable = (name: string): string => process.env[name]?.trim() ?? ""

/** What action.yml hands to the step. */
export const input = (name: string): string => variable(`ACTION_${name.toUpperCase()}`)

export function isOn(name: string): boolean {
  const value = input(name).toLowerCase()
  if (value !== "true" && value !== "false") throw new Error(`The input "${name}" takes true or false, not "${value}".`)
  return value === "true"
}

export function setOutputs(outputs: Readonly<Record<string, string | number | boolean>>): void {
  const end = randomUUID()
  const lines = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`)
  fs.appendFileSync(variable("GITHUB_OUTPUT"), lines.join(""))
}

export type Level = "error" | "warning" | "notice"

export function annotate(level: Level, message: string, properties: Readonly<Record<string, string | number>>): void {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  )
  console.log(`::${level} ${pairs.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)
}

/** Gives the exit code of a script. Nothing that it prints is taken for a workflow command. */
export async function runNode(words: ReadonlyArray<string>, options: SpawnOptions = {}): Promise<number> {
  const resume = randomUUID()
  console.log(`::stop-commands::${resume}`)
  // On one stream, since the runner keeps no order between two.
  const child = spawn(process.execPath, words, { stdio: ["ignore", process.stdout, process.stdout], ...options })
  // A cancelled job signals the step's own process alone.
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal))
  try {
    const [code] = await once(child, "exit")
    return (code as number | null) ?? 1
  } finally {
    console.log(`\n::${resume}::`)
  }
}
