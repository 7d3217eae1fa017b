import { execFile } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import { promisify } from "node:util"
import { resolveCachePath } from "@guidepup/guidepup/lib/resolveCachePath.js"
import which from "which"

/** What the checks before a start ask of the computer. */
export interface Machine {
  /** The kernel's version. */
  readonly release: string
  readonly home: string
  /** Where `@guidepup/setup` puts its assets. */
  readonly assets: string
  readonly env: Readonly<Record<string, string | undefined>>
  readonly hasFile: (file: string) => boolean
  readonly hasProgram: (program: string) => boolean
  /** What a program prints. Rejects if it fails. */
  readonly ask: (program: string, ...args: Array<string>) => Promise<string>
}

const TIME_TO_ANSWER = 20_000

export const thisMachine = (): Machine => ({
  release: os.release(),
  home: os.homedir(),
  assets: resolveCachePath(),
  env: process.env,
  hasFile: fs.existsSync,
  hasProgram: (program) => which.sync(program, { nothrow: true }) !== null,
  ask: async (program, ...args) => (await promisify(execFile)(program, args, { timeout: TIME_TO_ANSWER })).stdout,
})
