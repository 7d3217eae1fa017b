import path from "node:path"
import * as Effect from "effect/Effect"
import type { ExitCode } from "../../schemas/exit-code.ts"

/** Control characters move the cursor or start an escape sequence, and the others here reorder what is shown. */
const UNPRINTABLE = /(?![\n\t])[\p{Control}\p{Bidi_Control}]/gu

export const printable = (text: string): string => text.replace(UNPRINTABLE, "\uFFFD")

/** For a page's text, which must not start a line of its own: CI systems take commands from the start of a line. */
export const oneLine = (text: string): string => printable(text.replace(/\s+/g, " "))

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`

/** Relative to the working folder, if the file lies in it. */
export function shortPath(file: string): string {
  const relative = path.relative(process.cwd(), file)
  return relative.split(path.sep)[0] === ".." ? file : relative || "."
}

/** `text` as one word of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  if (process.platform === "win32") return /^[\w.:/\\-]+$/.test(text) ? text : `"${text}"`
  return /^[\w.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`
}

/** https://no-color.org and https://force-color.org */
export function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  if (NO_COLOR) return false
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false"
  return process.stdout.isTTY && TERM !== "dumb"
}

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
