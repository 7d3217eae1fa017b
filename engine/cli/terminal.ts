import * as Effect from "effect/Effect"
import type { ExitCode } from "../../schemas/exit-code.ts"
import { printable } from "../../schemas/terminal-text.ts"

/** Lines up the cells of rows. The further lines of a row's last cell hang under its first. */
export function columns(rows: ReadonlyArray<ReadonlyArray<string>>): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0)) + 2
  const lines = rows.map((row) => {
    const labels = row.slice(0, -1).map((cell, column) => cell.padEnd(widthOf(column)))
    const margin = labels.join("")
    return margin + (row.at(-1) ?? "").replaceAll("\n", `\n${" ".repeat(margin.length)}`)
  })
  return lines.join("\n")
}

/** `text` as one word of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  if (process.platform === "win32") return /^[\w.:/\\-]+$/.test(text) ? text : `"${text}"`
  return /^[\w.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`
}

/** https://no-color.org and https://force-color.org */
function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  if (NO_COLOR) return false
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false"
  return process.stdout.isTTY && TERM !== "dumb"
}

const WIDTH_OF_A_LOG = 120

export interface Layout {
  readonly color: boolean
  readonly width: number
}

export const layout = (): Layout => ({ color: wantsColor(), width: process.stdout.columns || WIDTH_OF_A_LOG })

const writeLine = (stream: NodeJS.WriteStream, text: string): Effect.Effect<void> =>
  Effect.sync(() => void stream.write(`${text}\n`))

/** A command's result, on standard output. */
export const print = (text: string): Effect.Effect<void> => writeLine(process.stdout, printable(text))

/** For text that brings its own colours, and has already been made safe. */
export const printStyled = (text: string): Effect.Effect<void> => writeLine(process.stdout, text)

export const printJson = (value: unknown): Effect.Effect<void> =>
  writeLine(process.stdout, JSON.stringify(value, null, 2))

/** Errors and progress, on standard error. */
export const tell = (text: string): Effect.Effect<void> => writeLine(process.stderr, printable(text))

export const exitWith = (code: ExitCode): Effect.Effect<void> => Effect.sync(() => void (process.exitCode = code))
