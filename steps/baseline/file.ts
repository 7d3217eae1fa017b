import fs from "node:fs/promises"
import path from "node:path"
import * as Schema from "effect/Schema"
import { Baseline, BASELINE_FORMAT, type Entry, type Place } from "../../schemas/baseline.ts"
import { tidy } from "../../schemas/matching/entries.ts"

const LARGEST_MB = 64
const CONFLICT_MARKER = /^(<{7}|={7}|>{7})( |\r?$)/m
const REMAKE = "Restore it from version control, or delete it and run again with --update-baseline."
const NOT_UTF8 = "is not UTF-8 text: it may be UTF-16. Save it as UTF-8."

/** The error's message is a clause about the file. */
async function readText(file: string): Promise<string | undefined> {
  try {
    const stats = await fs.stat(file)
    if (!stats.isFile()) throw new Error("is not a file. Name a JSON file in the baseline step.")
    if (stats.size > LARGEST_MB * 2 ** 20) throw new Error(`is larger than ${LARGEST_MB} MB, the limit for a baseline.`)
    return new TextDecoder("utf-8", { fatal: true }).decode(await fs.readFile(file))
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    if (code === "ENOENT") return undefined
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") throw new Error(NOT_UTF8, { cause })
    throw code ? new Error(`cannot be read (${code}). Check its path and permissions.`, { cause }) : cause
  }
}

function parse(text: string): Baseline {
  if (text.includes("\0")) throw new Error(NOT_UTF8)
  const conflict = CONFLICT_MARKER.exec(text)
  if (conflict) {
    const line = text.slice(0, conflict.index).split("\n").length
    throw new Error(
      `has a merge conflict marker on line ${line}. Resolve the conflict, or take either side and run again with --update-baseline.`,
    )
  }
  if (text.trim() === "") throw new Error(`is empty. ${REMAKE}`)
  let data: { format?: unknown } | null
  try {
    data = JSON.parse(text) as typeof data
    if (!(typeof data?.format === "number" && data.format > BASELINE_FORMAT))
      return Schema.decodeUnknownSync(Baseline)(data)
  } catch (cause) {
    const fault = (cause as Error).message.replace(/\s+/g, " ").slice(0, 200)
    throw new Error(`is damaged: ${fault}. ${REMAKE}`, { cause })
  }
  throw new Error(`is of format ${data.format}, which a newer Curbcut wrote. Upgrade Curbcut.`)
}

/** The entries in order, or undefined if there is no such file. */
export async function readBaseline(file: string, folder: string): Promise<Array<Entry> | undefined> {
  try {
    const text = await readText(path.resolve(folder, file))
    return text === undefined ? undefined : tidy(parse(text).defects)
  } catch (cause) {
    throw new Error(`The baseline ${file} ${(cause as Error).message}`, { cause })
  }
}

const members = (record: object): Array<string> =>
  Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `"${name}": ${JSON.stringify(value)}`)

const block = (open: string, lines: ReadonlyArray<string>, close: string, indent: string): string =>
  lines.length === 0
    ? open + close
    : `${open}\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}${close}`

const spellPlace = ({ page, device, user, state, by, copies, elements }: Place): string =>
  `{ ${members({ page, device, user, state, by, copies, elements }).join(", ")} }`

function spellEntry({ rule, component, cause, title, impact, kind, step, id, trait, inList, views }: Entry): string {
  const head = members({ rule, component, cause, title, impact, kind, step, id, trait, inList })
  return block("{", [...head, block('"views": [', views.map(spellPlace), "]", "      ")], "}", "    ")
}

/** One line for each view, so that a review shows what changed, and two branches seldom touch the same line. */
export function spellBaseline(entries: ReadonlyArray<Entry>): string {
  const defects = block('"defects": [', entries.map(spellEntry), "]", "  ")
  const text = `${block("{", [`"format": ${BASELINE_FORMAT}`, defects], "}", "")}\n`
  if (Buffer.byteLength(text) <= LARGEST_MB * 2 ** 20) return text
  throw new Error(
    `The baseline would be larger than ${LARGEST_MB} MB, its limit. Split the site among several recipes.`,
  )
}
